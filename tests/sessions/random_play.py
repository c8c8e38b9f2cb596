"""A seeded evening of play through the API. The rules refuse some of it, which is fine."""

from sessions.tasks import grant_awards
from tests.sessions.play import ids, npc


class Evening:
    def __init__(self, game, player, rng):
        self.game, self.gm, self.rng = game, game.gm, rng
        self.cast = [game.character(player), game.character(name="Pike"), npc(game, "Thing")]
        self.is_scp = "hp" in self.cast[0]

    def play(self, steps):
        for _ in range(steps):
            self.rng.choices([self.act, self.fight, self.pass_time, self.session], [12, 4, 2, 1])[
                0
            ]()

    def send(self, path, **body):
        response = self.gm.send("POST", path, body)
        assert response.status_code in (200, 201, 400, 409), response.content

    def act(self):
        actor, target = self.rng.sample(self.cast, 2)
        sheet = self.gm.sheet(actor)
        own = self.scp_actions if self.is_scp else self.lite_actions
        action, body = self.rng.choice([*self.shared_actions(sheet), *own(sheet, target["id"])])
        self.send(f"characters/{actor['id']}/actions/{action}/", **body)

    def shared_actions(self, sheet):
        number = self.rng.randint
        if sheet["status"] != "active":
            yield from [("bring_back", {})] * 20
        yield "damage", {"amount": number(1, 9)}
        yield "sanity_damage", {"amount": number(1, 14)}
        yield "add_item", {"name": "Rope"}
        yield "call_roll", {"skill": "throwing", "sanity": 2}
        yield self.rng.choice(["kill", "retire", "reveal"]), {}
        for call in sheet["calls"]:
            yield "answer", {"call": call["id"]}
        for item in sheet["gear"]:
            yield "count_item", {"item": item["id"], "quantity": number(0, 2)}

    def scp_actions(self, sheet, target):
        number, lasts = self.rng.randint, self.rng.choice([{}, {"minutes": 30}, {"rounds": 2}])
        yield from [("roll", {"skill": "pistols", "modifier": number(4, 12)})] * 3
        yield "heal", {"hp": number(1, 6), "sanity": 1}
        yield "add_effect", {"name": "Drug", "stats": {"toughness": number(-2, 4)}, **lasts}
        yield "condition", {"name": "bleeding", "damage": 2, "on": bool(number(0, 1))}
        yield "edit", {"xp": {"pistols": number(0, 5)}, "stats": {"willpower": number(2, 6)}}
        yield (
            "attack",
            {"target": target, "weapon": {"skill": "pistols", "damage": 4}, "dice": [12]},
        )
        if sheet["skills"]["pistols"]["xp"]:
            yield from [("buy", {"skill": "pistols"})] * 5
        if sheet["free_xp"]:
            yield from [("spread", {})] * 5
        yield from (("resplit", {"split": split}) for split in sheet["other_splits"])
        yield from (("resolve", {"due": due}) for due in sheet["due"])
        yield from (("confirm_hit", {"hit": hit["id"]}) for hit in sheet["hits"])
        yield from (("remove_effect", {"effect": each["id"]}) for each in sheet["effects"])

    def lite_actions(self, sheet, target):
        number, weapon = self.rng.randint, {"skill": "firearms", "damage_dc": 13, "wounds": 2}
        yield "heal", {"wounds": number(1, 4), "sanity": 5}
        yield "horror", {"saves": 2, "loss": number(1, 60)}
        yield "edit", {"stats": {"constitution": number(5, 18), "wisdom": number(3, 18)}}
        yield "attack", {"target": target, "weapon": weapon}

    def fight(self):
        running, one = self.gm.get(f"{self.game.path}encounters/")["results"], self.rng.choice
        if not running:
            return self.send(f"{self.game.path}encounters/")
        verb, body = one(
            [
                *[("next", {})] * 5,
                ("join", {"characters": ids([one(self.cast)])}),
                ("leave", {"character": one(self.cast)["id"]}),
                ("end", {}),
            ]
        )
        return self.send(f"encounters/{running[0]['id']}/{verb}/", **body)

    def pass_time(self):
        if minutes := self.rng.choice([0, 10, 50, 130]):
            self.game.advance(minutes)
        else:
            self.send(f"{self.game.path}clock/round/")

    def session(self):
        sessions = self.gm.get(f"{self.game.path}sessions/")["results"]
        if live := [each for each in sessions if each["status"] == "live"]:
            self.send(f"sessions/{live[0]['id']}/end/", free_xp=6 * self.is_scp)
            grant_awards(self.game.id)
        else:
            self.game.start()
