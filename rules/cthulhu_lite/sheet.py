"""The stored sheet, and the house rules that it is played under."""

from typing import Annotated

from pydantic import Field

from rules.cthulhu_lite.tables import INTELLIGENCE_PER_SKILL, SANITY_PER_WISDOM, STATS
from rules.fields import Explained
from rules.inputs import Input
from rules.outcomes import Outcome
from rules.scene import Scene
from rules.sheets import Call, Item, Part, Sheet
from rules.values import Value
from rules.working import Worked, total_of


class LiteHouseRules(Input):
    survivor_wounded: Annotated[
        bool,
        Field(title="Surviving a killing blow"),
        Explained(
            {
                False: "A target that passes its toughness check takes nothing.",
                True: "A target that passes it still takes the weapon's wounds.",
            }
        ),
    ] = False


class Weapon(Value):
    skill: str
    damage_dc: int
    wounds: int


class LiteItem(Item):
    weapon: Weapon | None = None


class Power(Part):
    name: str
    checks: int
    description: str = ""


class Ritual(Power):
    tools: str = ""
    penalty: int = 0
    mishap: str = ""


class LiteCall(Call):
    skill: str | None = None
    stat: str | None = None
    penalty: int = 0
    times: int = 1
    sanity: int | str = 0
    wounds: int | str = 0


class LiteSheet(Sheet):
    item_type = LiteItem

    stats: dict[str, int]
    rolled: dict[str, int] = {}
    """The stats as the dice last gave them, if they were ever rolled."""
    profession: str | None = None
    trained: tuple[str, ...] = ()
    wounds: int = 0
    sanity: int = 0
    powers: tuple[Power, ...] = ()
    rituals: tuple[Ritual, ...] = ()
    gear: tuple[LiteItem, ...] = ()
    calls: tuple[LiteCall, ...] = ()

    def max_sanity(self) -> Worked:
        wisdom = self.stats["wisdom"]
        why = f"for wisdom {wisdom}, at {SANITY_PER_WISDOM} a point"
        return total_of((SANITY_PER_WISDOM * wisdom, why))

    def skill_slots(self) -> Worked:
        intelligence = self.stats["intelligence"]
        why = f"for intelligence {intelligence}, at one for every {INTELLIGENCE_PER_SKILL}"
        return total_of((intelligence // INTELLIGENCE_PER_SKILL, why), at_least=1)

    def changed_from_roll(self) -> list[str]:
        return [
            f"{stat} {self.stats[stat]} (rolled {self.rolled[stat]})"
            for stat in STATS
            if self.rolled and self.stats[stat] != self.rolled[stat]
        ]

    def mentions(self) -> set[str]:
        weapons = (item.weapon.skill for item in self.gear if item.weapon)
        called = (call.skill for call in self.calls)
        return {key for key in (self.profession, *self.trained, *weapons, *called) if key}

    def is_sound(self) -> bool:
        alive = self.wounds < self.stats["constitution"] and self.sanity > 0
        return len(self.trained) <= self.skill_slots().value and (alive or self.status != "active")


LiteScene = Scene[LiteHouseRules]
LiteOutcome = Outcome[LiteSheet]
