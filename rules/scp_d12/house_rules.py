from typing import Annotated, Literal

from pydantic import Field

from rules.fields import Explained
from rules.inputs import Input
from rules.scene import Scene
from rules.scp_d12.prices import Prices, StatPrices


class HouseRules(Input):
    stat_prices: Annotated[
        StatPrices,
        Explained(
            {
                "doubling": "They double: 3, 6, 12, 24, 48, 96, 192 XP.",
                "powers_of_three": "They triple: 3, 9, 27, 81, 243, 729, 2,187 XP.",
            }
        ),
    ] = "doubling"
    skill_cap: Annotated[
        Literal[10, 12],
        Explained({10: "XP and equipment raise a skill to 10.", 12: "They raise it to 12."}),
    ] = 10
    tags: Annotated[
        Literal[3, 4],
        Explained({3: "Three tag skills, so one group has none.", 4: "Four, one in every group."}),
    ] = 3
    double_one_fails: Annotated[
        bool,
        Field(title="Double one"),
        Explained(
            {
                True: "It always fails, as a 1 on the d12 does.",
                False: "It is just a 2, so a tag skill at 10 cannot fail.",
            }
        ),
    ] = True
    recovery: Annotated[
        Literal["literal", "averaged"],
        Explained(
            {
                "literal": "The first stat plus half the second: 6 an hour for ordinary stats.",
                "averaged": "The average of the two stats: 4 an hour for ordinary stats.",
            }
        ),
    ] = "literal"
    panic: Annotated[
        Literal["grouped", "literal"],
        Explained(
            {
                "grouped": "It lasts 12 − (willpower + composure): 4 for ordinary stats.",
                "literal": "It lasts 12 − willpower + composure: 12 for ordinary stats.",
            }
        ),
    ] = "grouped"
    toughness_drain: Annotated[
        bool,
        Explained(
            {
                False: "Only further damage costs toughness at 0 HP.",
                True: "Each round at 0 HP also costs 1 toughness, which can kill.",
            }
        ),
    ] = False
    lethal_sanity: Annotated[
        Literal["half", "full", "none"],
        Field(title="Sanity cost of lethal damage"),
        Explained(
            {
                "half": "Half the damage, rounded up: 5 damage costs 3.",
                "full": "As much as the damage: 5 damage costs 5.",
                "none": "None, unless the GM gives an amount.",
            }
        ),
    ] = "half"
    earning_rolls: Annotated[
        Literal["all", "called"],
        Field(title="Rolls that earn XP"),
        Explained(
            {
                "all": "Every roll in a live session earns XP and marks what it used.",
                "called": "Only rolls that the GM calls for or makes; the rest are practice.",
            }
        ),
    ] = "all"
    creation_xp: int = Field(
        default=250,
        ge=0,
        le=5000,
        title="Creation XP",
        description="What a new character spends. Raising a skill from 1 to 5 costs 30.",
    )

    @property
    def prices(self) -> Prices:
        return Prices(self.stat_prices, self.skill_cap)


ScpScene = Scene[HouseRules]
