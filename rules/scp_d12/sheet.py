"""The stored sheet. Times in it are minutes on the campaign's clock."""

from typing import Literal

from rules.outcomes import Outcome
from rules.scp_d12.tables import FORMULAS, SKILLS, STATS, Formula
from rules.sheets import Call, Item, Part, Sheet
from rules.values import Value, added

Due = Literal["stay_conscious", "breakdown", "trauma"]
Split = dict[str, int]


class Gauge(Value):
    current: int
    next_hour: int | None = None
    """When the hour being counted completes; None while the gauge is full or paused."""
    minutes_counted: int = 0
    """The part of an hour that had been counted when the count was paused."""


class Secret(Value):
    note: str = ""
    all: int = 0
    stats: dict[str, int] = {}
    skills: dict[str, int] = {}


class Effect(Part):
    name: str
    permanent: bool = False
    supernatural: bool = False
    equipment: bool = False
    on: bool = True
    stats: dict[str, int] = {}
    skills: dict[str, int] = {}
    ends_at: int | None = None
    rounds_left: int | None = None
    secret: Secret | None = None
    hidden: bool = False


class Invention(Value):
    name: str
    formula: Formula


class Proposal(Part):
    """An invented skill that waits for the GM, who may have to supply its formula."""

    name: str
    formula: Formula | None


class Weapon(Value):
    skill: str
    damage: int | str
    lethal: bool


class ScpItem(Item):
    weapon: Weapon | None = None
    effect: Effect | None = None

    def changes_numbers(self) -> bool:
        return bool(self.effect and (self.effect.stats or self.effect.skills))


class KeptAttack(Part):
    """One that the GM described for an NPC."""

    weapon: Weapon


class Hit(Part):
    """An attack that landed, until the GM confirms its damage."""

    target: str
    target_name: str
    amount: int
    lethal: bool


class ScpCall(Call):
    skill: str | None = None
    stats: tuple[str, ...] = ()
    modifier: int = 0
    damage: int | str = 0
    sanity: int | str = 0


class Panic(Value):
    length: int
    unit: Literal["rounds", "minutes"]
    ends_at: int
    rounds_left: int | None = None


class Quirk(Part):
    text: str
    price: int
    name: str | None = None
    """Its trauma's, if that came from the table."""


class OpenSplit(Value):
    """How the last roll's XP was shared, and the other ways it may still be."""

    chosen: Split
    legal: tuple[Split, ...]


class ScpSheet(Sheet):
    item_type = ScpItem
    pools = ("xp", "free_xp")
    tallies = ("used",)
    fleeting = ("open_split",)
    times = ("next_hour", "ends_at")
    counters = ("next_hour", "minutes_counted")
    spills = {"hp": "lost"}

    stats: dict[str, int]
    skills: dict[str, int] = {}
    """Ranks above 1."""
    invented: dict[str, Invention] = {}
    proposals: tuple[Proposal, ...] = ()
    tags: dict[str, str] = {}

    xp: dict[str, int] = {}
    """One pool for each stat and skill; the two never share a name."""
    free_xp: int = 0
    used: dict[str, int] = {}
    """How often each stat and skill was used, so that undoing one use leaves the others."""
    open_split: OpenSplit | None = None

    hp: Gauge = Gauge(current=0)
    sanity: Gauge = Gauge(current=0)
    wounded: bool = False
    """Whether HP is below its maximum through harm, rather than because the maximum rose."""
    lost: dict[str, int] = {}
    conditions: dict[str, int] = {}
    """Each condition that holds, with the damage it does each round."""
    due: tuple[Due, ...] = ()
    panic: Panic | None = None
    sanity_locked: bool = False
    quirks: tuple[Quirk, ...] = ()
    effects: tuple[Effect, ...] = ()
    gear: tuple[ScpItem, ...] = ()
    calls: tuple[ScpCall, ...] = ()
    attacks: tuple[KeptAttack, ...] = ()
    hits: tuple[Hit, ...] = ()

    fixed_max_hp: int | None = None
    mindless: bool = False
    drops_at_zero: bool = False

    def skill_labels(self) -> dict[str, str]:
        return SKILLS | {key: self.invented[key].name for key in sorted(self.invented)}

    def label(self, key: str) -> str:
        if key in self.invented:
            return self.invented[key].name
        return "Free XP" if key == "free_xp" else super().label(key)

    def is_sound(self) -> bool:
        named = {*self.skills, *self.xp, *self.used, *self.tags.values()}
        return named <= {*STATS, *SKILLS, *self.invented}

    def waits_on_gm(self) -> bool:
        return bool(self.hits) or super().waits_on_gm()

    def all_effects(self) -> list[Effect]:
        """Its own, and those of its gear, which go by the item's id and are on while it is worn."""
        worn = (item.effect.but(id=item.id, on=item.equipped) for item in self.gear if item.effect)
        return [*self.effects, *worn]

    def formula(self, skill: str) -> Formula:
        return self.invented[skill].formula if skill in self.invented else FORMULAS[skill]

    def rank(self, skill: str) -> int:
        return self.skills.get(skill, 1)

    def pool(self, key: str) -> int:
        return self.xp.get(key, 0)

    def with_xp(self, amounts: dict[str, int], times: int = 1) -> "ScpSheet":
        """Any change to a pool closes the choice over the last roll's split."""
        if not any(amounts.values()):
            return self
        return self.but(xp=added(self.xp, amounts, times), open_split=None)

    def marking(self, *keys: str) -> "ScpSheet":
        return self.but(used=added(self.used, dict.fromkeys(keys, 1)))

    def owing(self, due: Due) -> "ScpSheet":
        return self.but(due=(*self.due, due))

    def relieved_of(self, due: str) -> "ScpSheet":
        if due not in self.due:
            return self
        at = [*map(str, self.due)].index(due)
        return self.but(due=self.due[:at] + self.due[at + 1 :])

    def without(self, *conditions: str) -> "ScpSheet":
        kept = {name: harm for name, harm in self.conditions.items() if name not in conditions}
        return self.but(conditions=kept)


ScpOutcome = Outcome[ScpSheet]
