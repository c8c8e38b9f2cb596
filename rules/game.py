"""The one small protocol behind which a game lives."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import Any, Generic, Literal, NamedTuple

from rules.actions import Action, Subject
from rules.fields import key_of
from rules.inputs import Input, Payload
from rules.legality import common_faults
from rules.library import Listing, TableRow
from rules.outcomes import Outcome, SheetT
from rules.phrases import listed
from rules.problems import Forbidden, Refusal
from rules.sample import Sample
from rules.scene import HouseT, Scene
from rules.sheets import Sheet

Look = Literal["unhurt", "hurt", "badly_hurt", "down", "dead"]


class Timekeeping(NamedTuple, Generic[SheetT, HouseT]):
    """For a game in which things happen as time passes."""

    next_change: Callable[[SheetT], int | None]
    """The game minute at which the sheet next changes by itself."""

    catch_up: Callable[[SheetT, Scene[HouseT]], Outcome[SheetT]]
    """Everything that falls due by the scene's minute. It changes that sheet alone."""

    end_round: Callable[[SheetT, Scene[HouseT]], Outcome[SheetT]]


class FreeXp(NamedTuple, Generic[SheetT, HouseT]):
    """For a game that hands out XP when a session ends."""

    award: Callable[[SheetT, int], Outcome[SheetT]]
    unplaced: Callable[[SheetT], int]
    spread: Callable[[SheetT], Outcome[SheetT]]
    begin_session: Callable[[SheetT], Outcome[SheetT]]


class Vital(NamedTuple):
    """A number on the sheet that is charted across the campaign."""

    label: str
    path: tuple[str, ...]
    tone: Literal["harm", "sanity"]
    worst: Callable[[int, int], int] = min


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(Generic[SheetT, HouseT]):
    key: str
    title: str
    summary: str

    house_rules: type[HouseT]
    sheet: type[SheetT]
    declared_actions: Sequence[type[Action[Any, Any]]]

    listings: Sequence[type[Listing]]
    starter_library: Callable[[], Sequence[Listing]]

    build: type[Input]
    """The choices that make a new character."""

    create: Callable[[Sheet, Any, Scene[HouseT]], SheetT]
    """A sheet from its common part and a build, or a refusal."""

    build_of: Callable[[SheetT, Scene[HouseT]], Input]

    npc_fields: tuple[str, ...]
    """The fields of a build that make up the short form for an NPC."""

    copy: Callable[[SheetT, Scene[HouseT]], SheetT]
    """Another of the same kind, without this one's harm or history."""

    preview: Callable[[Any, Scene[HouseT]], Mapping[str, Any]]
    """What the builder shows for a build, legal or not."""

    view: type
    describe: Callable[[SheetT, Scene[HouseT]], Mapping[str, Any]]
    """The sheet with its derived numbers, as a `view`. Secrets are in it only for a GM."""

    working: Callable[[SheetT, Scene[HouseT]], Mapping[str, list[str]]]
    """How each number on the sheet came about, by the key of the thing it belongs to."""

    look: Callable[[SheetT], Look]
    """How hurt the character looks to everyone else."""

    vitals: tuple[Vital, ...]

    harm_in_words: Callable[[int], str]
    """An amount of physical harm as the game says it, for a recap."""

    drama: Callable[[Mapping[str, Any]], int]
    """How remarkable a roll's result is, for a recap. An ordinary one is 0."""

    initiative: Callable[[SheetT, Scene[HouseT]], int]

    settle: Callable[[SheetT, Scene[HouseT]], SheetT]
    """Restores what must always hold of a sheet, after anything has changed it."""

    faults: Callable[[SheetT, Scene[HouseT]], Iterator[str]]
    """How a sheet from outside is one that no play, under any house rules, could have led to."""

    recap_headings: Mapping[str, str] = field(default_factory=dict)
    """For each action that a recap tells whatever its dice, the heading that it goes under."""

    time: Timekeeping[SheetT, HouseT] | None = None
    free_xp: FreeXp[SheetT, HouseT] | None = None
    sample: Sample | None = None

    @cached_property
    def actions(self) -> Mapping[str, type[Action[Any, Any]]]:
        return {action.key: action for action in self.declared_actions}

    @cached_property
    def kinds(self) -> Mapping[str, type[Listing]]:
        return {listing.kind: listing for listing in self.listings}

    @cached_property
    def tables(self) -> Mapping[str, type[TableRow]]:
        """The kinds of listing that make up a random table."""
        return {kind: each for kind, each in self.kinds.items() if issubclass(each, TableRow)}

    def first_library(self) -> dict[str, Listing]:
        return {key_of(listing.name): listing for listing in self.starter_library()}

    def require_legal(self, sheet: SheetT, scene: Scene[HouseT]) -> None:
        for fault in chain(common_faults(sheet), self.faults(sheet, scene)):
            raise Refusal("illegal_sheet", fault)

    def perform(
        self, key: str, payload: Payload, sheet: SheetT, scene: Scene[HouseT]
    ) -> Outcome[SheetT]:
        """Authorise, validate and apply an action, in that order."""
        action = self.read(key, payload, sheet, scene)
        # Rules are pure, so one can be tried first, and a bad request outrank a wrong status.
        try:
            outcome = action.apply(sheet, scene)
        except Refusal:
            _require_status(sheet, action)
            raise
        _require_status(sheet, action)
        return self.settled(outcome, scene)

    def read(
        self, key: str, payload: Payload, sheet: SheetT, scene: Scene[HouseT]
    ) -> Action[SheetT, HouseT]:
        declared = self.actions[key]
        if declared.gm_only and not scene.by_gm:
            raise Forbidden(f"Only a GM can do that ({declared.label.lower()}).")
        return payload.read(declared, Subject(scene, sheet))

    def settled(self, outcome: Outcome[SheetT], scene: Scene[HouseT]) -> Outcome[SheetT]:
        sheet = outcome.sheet if outcome.sheet.status == "active" else outcome.sheet.but(calls=())
        return Outcome(
            self.settle(sheet, scene),
            *outcome.lines,
            flags=outcome.flags,
            others={pk: self.settled(other, scene) for pk, other in outcome.others.items()},
            withheld=outcome.withheld and self.settled(outcome.withheld, scene),
        )


def _require_status(sheet: Sheet, action: Action[Any, Any]) -> None:
    def said(status: str) -> str:
        return "a draft" if status == "draft" else status

    if sheet.status not in action.statuses:
        needed = listed(map(said, action.statuses), "or")
        raise Refusal(
            f"not_{action.statuses[0]}",
            f"{sheet.name} is {said(sheet.status)}. That is only for a character who is {needed}.",
        )
