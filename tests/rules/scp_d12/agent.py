"""An SCP d12 character, with shorthand for what most tests set up or read."""

from rules.scp_d12 import GAME
from tests.rules.harness import Played

POWER_ARMOUR = {"name": "Power armour", "equipment": True, "stats": {"strength": 4, "toughness": 4}}
AMULET = {"name": "Amulet", "supernatural": True, "stats": {"strength": 2, "toughness": 2}}


class Agent(Played):
    def __init__(self, **choices):
        super().__init__(GAME, **choices)

    def stat(self, key):
        return self.view["stats"][key]

    def skill(self, key):
        return self.view["skills"][key]

    @property
    def hp(self):
        return self._gauge("hp")

    @property
    def sanity(self):
        return self._gauge("sanity")

    @property
    def pools(self):
        return {key: row["xp"] for key, row in self._rows() if row["xp"]}

    @property
    def used(self):
        return {key for key, row in self._rows() if row["used"]}

    def affect(self, name="Effect", **effect):
        """Adds an effect, and returns its id."""
        return self.gm("add_effect", name=name, **effect).gm.result["effect"]

    def grant(self, **amounts):
        stats = self.view["stats"]
        for key, amount in amounts.items():
            pool = {"stat" if key in stats else "skill": key}
            self.gm("adjust_xp", amount=amount, reason="Training", **pool)

    def _gauge(self, key):
        gauge = self.view[key]
        return gauge["current"], gauge["max"]

    def _rows(self):
        view = self.view
        return (view["stats"] | view["skills"]).items()


def draft(**choices):
    return Agent(draft=True, **choices)


def npc(**choices):
    return Agent(kind="npc", name="Beast", **choices)


def shooter(rank, *, tagged=False, **choices):
    tags = {"physical": "pistols"} if tagged else {}
    return Agent(skills={"pistols": rank}, tags=tags, **choices)
