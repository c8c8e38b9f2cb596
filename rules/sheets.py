"""What every game's sheet has in common."""

from collections.abc import Iterable, Mapping
from typing import ClassVar, Literal, TypeVar

from rules.phrases import titled
from rules.problems import Refusal
from rules.values import Value

Kind = Literal["player", "npc"]
Status = Literal["draft", "active", "retired", "dead", "lost"]

MAX_OF_A_KIND = 100
TOP_CLEARANCE = 5


class Part(Value):
    """One of a sheet's list of things, which keeps its id as it changes."""

    id: str


PartT = TypeVar("PartT", bound=Part)


def part(parts: Iterable[PartT], part_id: str) -> PartT:
    return next(each for each in parts if each.id == part_id)


def with_part(parts: tuple[PartT, ...], new: PartT, plural: str) -> tuple[PartT, ...]:
    """With `new` in the place of the part that has its id, or else at the end."""
    if any(each.id == new.id for each in parts):
        return tuple(new if each.id == new.id else each for each in parts)
    if len(parts) >= MAX_OF_A_KIND:
        raise Refusal("too_many", f"A sheet holds at most {MAX_OF_A_KIND} {plural}.")
    return (*parts, new)


def without_part(parts: tuple[PartT, ...], part_id: str) -> tuple[PartT, ...]:
    return tuple(each for each in parts if each.id != part_id)


class Item(Part):
    name: str
    description: str = ""
    quantity: int = 1
    equipped: bool = False

    def changes_numbers(self) -> bool:
        """Whether equipping it would show on a sheet. A secret never counts."""
        return False


class Call(Part):
    """A roll that the GM has asked for. Everyone asked at once has the same id."""

    text: str
    blind: bool = False


class Review(Value):
    """Where a draft stands with the GM."""

    state: Literal["building", "submitted", "sent_back"]
    note: str = ""


class Sheet(Value):
    """Holds inputs only. Whatever can be worked out is worked out on reading."""

    item_type: ClassVar[type[Item]] = Item

    # How a change to a field is undone, where that is not simply by putting the old value back.
    pools: ClassVar[tuple[str, ...]] = ()
    """XP, which is taken back by its amount, and which the ledger follows."""
    tallies: ClassVar[tuple[str, ...]] = ()
    """Counts that are taken back by their amount, as far as there is any left."""
    fleeting: ClassVar[tuple[str, ...]] = ()
    """Open choices, which simply close."""
    times: ClassVar[tuple[str, ...]] = ()
    """Names, at any depth, of minutes on the clock; these hang on the time that had passed."""
    counters: ClassVar[tuple[str, ...]] = ()
    """Names of values that `settle` puts right by itself, so that nothing hangs on them."""
    spills: ClassVar[Mapping[str, str]] = {}
    """For a gauge, the field that takes whatever goes past its 0."""

    version: Literal[1] = 1
    name: str
    kind: Kind = "player"
    status: Status = "active"
    hidden: bool = False
    in_encounter: bool = False
    clearance: int = 0
    review: Review | None = None
    gear: tuple[Item, ...] = ()
    calls: tuple[Call, ...] = ()

    def label(self, key: str) -> str:
        """What people call a stat, a skill or a pool."""
        return titled(key)

    def mentions(self) -> set[str]:
        """The keys of library listings that this sheet cannot do without."""
        return set()

    def waits_on_gm(self) -> bool:
        """Whether the GM screen must show it, even if it is an NPC outside any encounter."""
        return bool(self.calls)

    def is_sound(self) -> bool:
        """Whether its parts agree with each other, as they do after any action."""
        return True
