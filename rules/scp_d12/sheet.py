"""The stored sheet. Times in it are minutes on the campaign's clock."""

from typing import Literal

from rules.outcomes import Outcome
from rules.scp_d12.tables import FORMULAS, SKILLS, STATS, Formula
from rules.sheets import Sheet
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


class Effect(Value):
    id: str
    name: str
    permanent: bool = False
    supernatural: bool = False
    equipment: bool = False
    on: bool = True
    stats: dict[str, int] = {}
    skills: dict[str, int] = {}
    ends_at: int | None = None
    secret: Secret | None = None
    hidden: bool = False


class Invention(Value):
    name: str
    formula: Formula


class Panic(Value):
    length: int
    unit: Literal["rounds", "minutes"]
    ends_at: int


class Quirk(Value):
    id: str
    text: str
    price: int


class OpenSplit(Value):
    """How the last roll's XP was shared, and the other ways it may still be."""

    chosen: Split
    legal: tuple[Split, ...]


class ScpSheet(Sheet):
    stats: dict[str, int]
    skills: dict[str, int] = {}
    """Ranks above 1."""
    invented: dict[str, Invention] = {}
    tags: dict[str, str] = {}

    xp: dict[str, int] = {}
    """One pool for each stat and skill; the two never share a name."""
    free_xp: int = 0
    used: tuple[str, ...] = ()
    open_split: OpenSplit | None = None

    hp: Gauge = Gauge(current=0)
    sanity: Gauge = Gauge(current=0)
    lost: dict[str, int] = {}
    conditions: dict[str, int] = {}
    """Each condition that holds, with the damage it does each round."""
    due: tuple[Due, ...] = ()
    panic: Panic | None = None
    sanity_locked: bool = False
    quirks: tuple[Quirk, ...] = ()
    effects: tuple[Effect, ...] = ()

    fixed_max_hp: int | None = None
    mindless: bool = False
    drops_at_zero: bool = False

    def skill_labels(self) -> dict[str, str]:
        return SKILLS | {key: self.invented[key].name for key in sorted(self.invented)}

    def label(self, key: str) -> str:
        return STATS.get(key) or SKILLS.get(key) or self.invented[key].name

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
        return self.but(used=tuple(sorted({*self.used, *keys})))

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
