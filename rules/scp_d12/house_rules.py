from typing import Literal

from pydantic import Field

from rules.inputs import Input
from rules.scene import Scene


class HouseRules(Input):
    stat_prices: Literal["doubling", "powers_of_three"] = "doubling"
    skill_cap: Literal[10, 12] = 10
    tags: Literal[3, 4] = 3
    double_one_fails: bool = True
    recovery: Literal["literal", "averaged"] = "literal"
    panic: Literal["grouped", "literal"] = "grouped"
    toughness_drain: bool = False
    lethal_sanity: Literal["half", "full", "none"] = "half"
    earning_rolls: Literal["all", "called"] = "all"
    creation_xp: int = Field(default=250, ge=0, le=5000, title="Creation XP")


ScpScene = Scene[HouseRules]
