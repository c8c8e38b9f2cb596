"""The moves of a long random run in Cthulhu d20 Lite."""

from rules.cthulhu_lite.tables import STATS
from tests.rules.cthulhu_lite.investigator import Investigator, cultist
from tests.rules.harness import SeededDice
from tests.rules.runs import AnyRun

SKILLS = ["will", "firearms", "toughness", "occult", "psychic", "stealth"]
MISHAP = "Something answers"


class Run(AnyRun):
    def cast(self, seed):
        pick = self.random
        hero = Investigator(
            house={"survivor_wounded": pick.random() < 0.5},
            dice=SeededDice(seed),
            draft=True,
            stats={stat: pick.randint(3, 18) for stat in STATS},
            trained=[pick.choice(SKILLS)],
        )
        return hero, cultist(stats={"constitution": pick.randint(1, 20)})

    def offers(self):
        pick, view, status = self.random, self.view, self.hero.status
        in_draft = 60 if status == "draft" else 0.2
        yield in_draft, "approve", {}
        yield in_draft, "roll_stats", {}
        yield in_draft, "revise", {"trained": pick.sample(SKILLS, pick.randint(0, 3))}
        yield 40 if status == "lost" else 0.1, "make_npc", {}
        check = {"skill": pick.choice(SKILLS), "penalty": pick.randint(-5, 5)}
        yield 4, "check", check | {"times": pick.randint(1, 3), "secrecy": self.secrecy()}
        yield 3, "call_roll", check | {"sanity": "2d10", "wounds": pick.randint(0, 3)}
        yield 1, "call_roll", check | {"blind": True}
        yield 5, "horror", {"saves": pick.randint(1, 3), "loss": pick.choice([2, 40, "d%"])}
        yield (
            4,
            "damage",
            {"amount": pick.choice([1, 3, "1d6-2"]), "sanity": pick.choice([None, 9])},
        )
        yield 2, "sanity_damage", {"amount": pick.randint(1, 60)}
        yield 3, "heal", {"wounds": pick.randint(0, 9), "sanity": pick.choice([0, 30, "d%"])}
        yield 3, "edit", {"stats": {pick.choice([*STATS]): pick.randint(1, 20)}}
        yield 1, "edit", {"wounds": pick.randint(0, 12), "sanity": pick.randint(1, 150)}
        yield 1, "edit", {"trained": pick.sample(SKILLS, 2), "profession": "Medium"}
        yield 1, "add_power", {"name": "Sight", "checks": 2}
        yield 1, "add_ritual", {"name": "Ward", "checks": 2, "penalty": 3, "mishap": MISHAP}
        for kind, action in (("power", "use_power"), ("ritual", "perform_ritual")):
            for known in view[f"{kind}s"]:
                yield 1, action, {kind: known["id"]}
                yield 0.3, "forget", {"known": known["id"]}
        yield 3, "give", {"listing": pick.choice(["Cheap handgun", "Axe", "Torch", "Psychometry"])}
        yield (0.5, "end_encounter", {}) if self.hero.encounter_open else (3, "open_encounter", {})
