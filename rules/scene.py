from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar

from rules.dice import Dice
from rules.inputs import Input
from rules.library import Library

HouseT = TypeVar("HouseT", bound=Input)


class Cast(Protocol):
    """The active characters that the actor knows of."""

    def names(self) -> Mapping[str, str]: ...

    def sheet(self, character_id: str) -> Any: ...


@dataclass(frozen=True, kw_only=True)
class Scene(Generic[HouseT]):
    """Everything beyond the sheet that a rule may depend on."""

    house: HouseT
    dice: Dice
    cast: Cast
    library: Library = field(default_factory=Library)
    minute: int = 0
    live: bool = False
    encounter_open: bool = False
    by_gm: bool = False
    called: bool = False
    """The roll answers the GM's call."""
    occasion: str = ""
    """An id shared by one action taken on several characters at once."""

    @property
    def at_gms_word(self) -> bool:
        """The GM makes the roll, or has called for it."""
        return self.by_gm or self.called
