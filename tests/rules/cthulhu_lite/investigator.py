"""A Cthulhu d20 Lite character, with shorthand for what most tests set up or read."""

from rules.cthulhu_lite import GAME
from tests.rules.harness import Played


class Investigator(Played):
    def __init__(self, **choices):
        super().__init__(GAME, **choices)

    @property
    def wounds(self):
        return self._gauge("wounds")

    @property
    def sanity(self):
        return self._gauge("sanity")

    def passing_faces(self, **check):
        return [face for face in range(1, 21) if self.do("check", dice=[face], **check)["success"]]

    def shoot(self, *, by_gm=False, **body):
        act = self.gm if by_gm else self.do
        return act("attack", target="foe", weapon="Cheap handgun", **body)

    def _gauge(self, key):
        gauge = self.view[key]
        return gauge["current"], gauge["max"]


def draft(**choices):
    return Investigator(draft=True, **choices)


def duel(foe=None, **choices):
    """A trained shot with the cheap handgun, and their foe in an open encounter."""
    hero = Investigator(trained=["firearms"], **choices)
    hero.give("Cheap handgun")
    return hero, hero.fight(foe or cultist())


def cultist(**choices):
    return Investigator(kind="npc", name="Cultist", **choices)


def lost():
    hero = Investigator()
    hero.do("sanity_damage", amount=100)
    return hero
