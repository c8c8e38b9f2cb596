"""An action is declared once: its fields, its limits, who may use it, and what it does."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Generic

from rules.inputs import Input
from rules.outcomes import Outcome, SheetT
from rules.scene import HouseT, Scene
from rules.sheets import Status

ANY_STATUS: tuple[Status, ...] = ("draft", "active", "retired", "dead", "lost")


@dataclass(frozen=True)
class Subject(Generic[SheetT, HouseT]):
    """The validation context of an action: its choices may depend on either part."""

    sheet: SheetT
    scene: Scene[HouseT]


class GmOnly:
    """Marks a field that an owner may not fill in."""


class Action(Input, Generic[SheetT, HouseT]):
    """The docstring of a subclass is shown to people, in the form and in the API's schema."""

    key: ClassVar[str]
    label: ClassVar[str]
    gm_only: ClassVar[bool] = False
    statuses: ClassVar[tuple[Status, ...]] = ("active",)

    @abstractmethod
    def apply(self, sheet: SheetT, scene: Scene[HouseT]) -> Outcome[SheetT]: ...
