"""The one small protocol behind which a game lives."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, Literal, NamedTuple

from rules.actions import Action, GmOnly, Subject
from rules.inputs import Input, Payload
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
    """Everything that falls due by the scene's minute."""


class FreeXp(NamedTuple, Generic[SheetT, HouseT]):
    """For a game that hands out XP when a session ends."""

    award: Callable[[SheetT, int], Outcome[SheetT]]
    unplaced: Callable[[SheetT], int]
    spread: Callable[[SheetT], Outcome[SheetT]]
    begin_session: Callable[[SheetT], Outcome[SheetT]]


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(Generic[SheetT, HouseT]):
    key: str
    title: str
    summary: str

    house_rules: type[HouseT]
    sheet: type[SheetT]
    declared_actions: Sequence[type[Action[Any, Any]]]

    build: type[Input]
    """The choices that make a new character."""

    create: Callable[[Sheet, Any, Scene[HouseT]], SheetT]
    """A sheet from its common part and a build, or a refusal."""

    build_of: Callable[[SheetT], Input]

    preview: Callable[[Any, Scene[HouseT]], Mapping[str, Any]]
    """What the builder shows for a build, legal or not."""

    view: type
    describe: Callable[[SheetT, Scene[HouseT]], Mapping[str, Any]]
    """The sheet with its derived numbers, as a `view`. Secrets are in it only for a GM."""

    working: Callable[[SheetT, Scene[HouseT]], Mapping[str, list[str]]]
    """How each number on the sheet came about, by the key of the thing it belongs to."""

    look: Callable[[SheetT], Look]
    """How hurt the character looks to everyone else."""

    settle: Callable[[SheetT, Scene[HouseT]], SheetT]
    """Restores what must always hold of a sheet, after anything has changed it."""

    time: Timekeeping[SheetT, HouseT] | None = None
    free_xp: FreeXp[SheetT, HouseT] | None = None
    sample: Sample | None = None

    @cached_property
    def actions(self) -> Mapping[str, type[Action[Any, Any]]]:
        return {action.key: action for action in self.declared_actions}

    def perform(
        self, key: str, payload: Payload, sheet: SheetT, scene: Scene[HouseT]
    ) -> Outcome[SheetT]:
        """Authorise, validate and apply an action, in that order."""
        declared = self.actions[key]
        if declared.gm_only and not scene.by_gm:
            raise Forbidden(f"Only a GM can do that ({declared.label.lower()}).")
        action = payload.read(declared, Subject(sheet, scene))
        if not scene.by_gm:
            _keep_to_owners_fields(action)
        if sheet.status not in declared.statuses:
            raise _wrong_status(sheet, declared)
        return action.apply(sheet, scene).then(lambda new: Outcome(self.settle(new, scene)))


def _keep_to_owners_fields(action: Action[Any, Any]) -> None:
    for name, field in type(action).model_fields.items():
        if GmOnly in field.metadata and getattr(action, name) != field.default:
            raise Forbidden(f"Only a GM can set “{name}”.")


def _wrong_status(sheet: Sheet, action: type[Action[Any, Any]]) -> Refusal:
    def said(status: str) -> str:
        return "a draft" if status == "draft" else status

    needed = listed(map(said, action.statuses), "or")
    return Refusal(
        f"not_{action.statuses[0]}",
        f"{sheet.name} is {said(sheet.status)}, and must be {needed} for that.",
    )
