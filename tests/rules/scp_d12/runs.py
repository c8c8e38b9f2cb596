"""The moves of a long random run in SCP d12."""

from tests.rules.harness import SeededDice
from tests.rules.runs import AnyRun
from tests.rules.scp_d12.agent import Agent, npc

FORTUNE = 7000
# A few stats and skills, so that effects, losses and XP pile up on the same ones.
STATS = ["strength", "toughness", "agility", "willpower", "composure", "perception"]
SKILLS = ["pistols", "athletics", "acrobatics", "stealing", "sneak"]
GIFTS = ["Advanced Power Armor", "Service pistol", "Stun gun", "Dazed", "Unseen infection"]
HOUSES = {
    "stat_prices": ["doubling", "powers_of_three"],
    "skill_cap": [10, 12],
    "double_one_fails": [True, False],
    "recovery": ["literal", "averaged"],
    "panic": ["grouped", "literal"],
    "toughness_drain": [True, False],
    "lethal_sanity": ["half", "full", "none"],
    "earning_rolls": ["all", "called"],
}


class Run(AnyRun):
    def cast(self, seed):
        pick = self.random
        hero = Agent(
            house={rule: pick.choice(options) for rule, options in HOUSES.items()},
            dice=SeededDice(seed),
            stats={stat: pick.randint(2, 8) for stat in STATS},
            skills={skill: pick.randint(1, 10) for skill in SKILLS},
            knowledge=[{"field": "Æther"}],
            tags={"physical": "pistols", "social": "sneak"},
        )
        return hero, npc(max_hp=pick.choice([0, 30]), mindless=pick.random() < 0.5)

    def offers(self):
        for group in (self._growth, self._harm, self._care, self._effects, self._gm, self._time):
            yield from group()

    def _growth(self):
        pick, view = self.random, self.view
        yield 12, "roll", {"skill": pick.choice(SKILLS), "modifier": pick.randint(-3, 6)}
        yield 1, "roll", {"skill": pick.choice(SKILLS), "dice": [pick.randint(1, 7), 6]}
        yield 2, "roll", {"skill": pick.choice(SKILLS), "secrecy": self.secrecy()}
        yield 1, "propose_skill", {"name": f"Pilot ({pick.choice('ABC')})"}
        for proposal in view["proposals"]:
            yield 3, pick.choice(["approve_skill", "drop_proposal"]), {"proposal": proposal["id"]}
        tag = {"skill": pick.choice(SKILLS), "group": "psychological"}
        yield 2 if view["free_tags"] else 0.3, "tag", tag
        yield 1, "check", {"stats": pick.sample(STATS, pick.randint(1, 2))}
        for split in view["other_splits"]:
            yield 25, "resplit", {"split": split}
        for kind, keys in (("stat", STATS), ("skill", SKILLS)):
            amount = pick.choice([-9, 5, 30, 300, 3000])
            yield 3, "adjust_xp", {kind: pick.choice(keys), "amount": amount, "reason": "Fate"}
            for key in keys:
                row = view[f"{kind}s"][key]
                yield 2 if row["xp"] >= (row["price"] or FORTUNE) else 0.1, "buy", {kind: key}
                # A capped rank gets a fortune, so that only the cap can stop the next purchase.
                if row["price"] is None and row["xp"] < FORTUNE:
                    yield 1, "adjust_xp", {kind: key, "amount": FORTUNE, "reason": "Fate"}
                if view["free_xp"]:
                    amount = pick.randint(1, view["free_xp"] + 1)
                    yield 1.5 if row["used"] else 0.1, "allocate", {f"{kind}s": {key: amount}}
        yield 6 if view["free_xp"] else 0.1, "spread", {}

    def _harm(self):
        pick, view = self.random, self.view
        to_zero = view["hp"]["current"]
        # Deep wounds are common and deadly ones rare, so that most of a run is spent alive.
        survivable = min(2, view["stats"]["toughness"]["value"] - 1)
        amount = max(1, pick.choice([to_zero // 2, to_zero, to_zero + survivable]))
        yield (
            5 if to_zero or survivable else 0.5,
            "damage",
            {"amount": amount, "lethal": pick.random() < 0.5},
        )
        yield 0.1, "damage", {"amount": 40}
        yield 3, "sanity_damage", {"amount": pick.randint(1, 20)}
        yield 1, "heal", {"hp": pick.randint(0, 30), "sanity": pick.randint(0, 30)}
        for due in ("stay_conscious", "breakdown"):
            yield (
                12 if due in view["due"] else 0.1,
                "resolve",
                {"due": due, "dice": [pick.choice([1, 9])]},
            )
        losses = {pick.choice(STATS[2:]): pick.randint(1, 4)}
        yield 6 if "trauma" in view["due"] else 1, "trauma", {"quirk": "Hums", "losses": losses}
        yield 4 if "trauma" in view["due"] else 0.3, "draw_trauma", {}
        for due in view["due"]:
            yield 1, "waive", {"due": due}
        yield 0.5, "condition", {"name": "poisoned", "damage": pick.randint(0, 2)}
        for name, likely in (("bleeding", 0.3), ("hospital", 0.9), ("therapy", 0.9)):
            yield 1.5, "condition", {"name": name, "on": pick.random() < likely}

    def _care(self):
        view = self.view
        payer = max(self.random.sample(STATS, 3), key=lambda stat: view["stats"][stat]["xp"])
        for loss in view["losses"]:
            body = {"stat": loss["stat"], "pay": {payer: loss["price"]}}
            yield 3 if loss["care"] in view["conditions"] else 0.7, "restore", body
        for quirk in view["quirks"]:
            body = {"quirk": quirk["id"], "pay": {payer: quirk["price"]}}
            yield 5 if "therapy" in view["conditions"] else 0.2, "remove_quirk", body

    def _effects(self):
        pick = self.random
        permanent = pick.random() < 0.2
        effect = {
            "name": "Relic",
            "permanent": permanent,
            "supernatural": pick.random() < 0.3,
            "equipment": pick.random() < 0.8,
            "minutes": None if permanent else pick.choice([None, 30, 60, 90, 120, 200]),
            "stats": {stat: pick.randint(-4, 7) for stat in pick.sample(STATS, 2)},
            "skills": {pick.choice(SKILLS): pick.randint(-4, 7)},
            "secret": pick.choice([None, None, {"note": "Hungry", "all": pick.randint(-3, 3)}]),
        }
        yield 6, "add_effect", effect
        rounds = {"permanent": False, "minutes": None, "rounds": pick.choice([1, 3, 25])}
        yield 1.5, "add_effect", effect | rounds
        yield 3, "give", {"listing": pick.choice(GIFTS)}
        for held in self.view["effects"]:
            yield (
                0.1 if held["permanent"] else 0.6,
                "switch_effect",
                {"effect": held["id"], "on": not held["on"]},
            )
            yield 0.3, "remove_effect", {"effect": held["id"]}

    def _gm(self):
        pick, view = self.random, self.view
        cost = pick.choice([{"blind": True}, {"damage": "1d4", "sanity": 2}])
        yield 1.5, "call_roll", {"skill": pick.choice(SKILLS)} | cost
        yield 0.7, "call_roll", {"stats": pick.sample(STATS, 2)} | cost
        for hit in view["hits"]:
            yield 6, "confirm_hit", {"hit": hit["id"], "amount": pick.choice([None, 0, 9])}
        yield 0.7, "reward_play", {"amount": pick.randint(1, 5)}
        yield 0.7, "penalise_abuse", {"dice": [pick.choice([1, 9])]}
        yield 0.4, "mark", {"stats": pick.sample(STATS, 1)}
        yield 1, "edit", {pick.choice(["stats", "lost"]): {pick.choice(STATS): pick.randint(1, 9)}}
        yield 1, "edit", {pick.choice(["hp", "sanity"]): pick.randint(0, 15)}
        yield 0.3, "edit", {"forget": ["Knowledge (Æther)"]}

    def _time(self):
        pick, hero = self.random, self.hero
        if hero.encounter_open and hero.status == "active":
            yield 15, "end_round", {}
        yield 7, "wait", {"minutes": pick.choice([1, 20, 30, 59, 60, 150])}
        yield (5, "end_encounter", {}) if hero.encounter_open else (1, "open_encounter", {})
        if hero.live:
            yield 2, "end_session", {"free_xp": pick.randint(1, 20)}
        else:
            yield 8, "start_session", {}
