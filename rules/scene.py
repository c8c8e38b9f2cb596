from dataclasses import dataclass
from typing import Generic, TypeVar

from rules.dice import Dice
from rules.inputs import Input

HouseT = TypeVar("HouseT", bound=Input)


@dataclass(frozen=True, kw_only=True)
class Scene(Generic[HouseT]):
    """Everything beyond the sheet that a rule may depend on."""

    house: HouseT
    dice: Dice
    minute: int = 0
    live: bool = False
    encounter_open: bool = False
    by_gm: bool = False
