"""An action is declared once: its fields, its limits, who may use it, and what it does."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Generic

from pydantic import BeforeValidator, ValidationInfo

from rules.inputs import Input
from rules.outcomes import Outcome, SheetT
from rules.problems import Forbidden
from rules.results import NoResult
from rules.scene import HouseT, Scene
from rules.sheets import Status

OUT_OF_DRAFT: tuple[Status, ...] = ("active", "retired", "dead", "lost")


@dataclass(frozen=True)
class Setting(Generic[HouseT]):
    """The validation context of a body whose choices depend on the campaign."""

    scene: Scene[HouseT]


@dataclass(frozen=True)
class Subject(Setting[HouseT], Generic[SheetT, HouseT]):
    """The validation context of an action, whose choices may also depend on the sheet."""

    sheet: SheetT


def _from_a_gm(value: Any, info: ValidationInfo) -> Any:
    if value not in (None, "") and info.context and not info.context.scene.by_gm:
        raise Forbidden(f"Only a GM can set “{info.field_name}”.")
    return value


GmOnly = BeforeValidator(_from_a_gm)
"""Marks a field that an owner may not fill in."""


class Action(Input, Generic[SheetT, HouseT]):
    """The docstring of a subclass is shown to people, in the form and in the API's schema."""

    key: ClassVar[str]
    label: ClassVar[str]
    felt_as: ClassVar[str] = "damage"
    """The action under which the log tells what it does to other characters."""
    gm_only: ClassVar[bool] = False
    statuses: ClassVar[tuple[Status, ...]] = ("active",)
    amends: ClassVar[bool] = False
    """It alters the last XP that the character earned, so undoing that undoes this too."""
    result: ClassVar[type] = NoResult
    """The `Result` that its lines add up to, for any reader."""

    @abstractmethod
    def apply(self, sheet: SheetT, scene: Scene[HouseT]) -> Outcome[SheetT]: ...

    def odds(self, sheet: SheetT, scene: Scene[HouseT]) -> Mapping[str, float]:
        """The exact chance of each way that a roll can go, as far as the actor may know."""
        return {}

    @classmethod
    def has_odds(cls) -> bool:
        return cls.odds is not Action.odds

    @classmethod
    def prefilled(cls, sheet: SheetT, scene: Scene[HouseT]) -> Mapping[str, Any]:
        """Present values, for a form that edits them."""
        return {}
