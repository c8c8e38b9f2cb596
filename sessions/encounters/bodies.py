from typing import Annotated

from pydantic import Field

from characters.scenes import CampaignSetting
from rules.fields import OneOf
from rules.inputs import Input

MAX_COMBATANTS = 200


def _outside(setting: CampaignSetting) -> dict[str, str]:
    free = setting.campaign.characters.filter(status="active", in_encounter=False)
    return dict(free.order_by("-kind", "created_at").values_list("pk", "name"))


def _inside(setting: CampaignSetting) -> dict[str, str]:
    return dict(setting.campaign.characters.filter(in_encounter=True).values_list("pk", "name"))


Outsider = Annotated[str, OneOf("active character outside the encounter", _outside)]
Insider = Annotated[str, OneOf("combatant", _inside)]


class NewEncounter(Input):
    """Everyone rolls initiative. Hidden creatures stay hidden, and leave no gap in the order."""

    characters: list[Outsider] | None = Field(
        None,
        max_length=MAX_COMBATANTS,
        title="Who is in it",
        description="The party, unless you say.",
    )


class Joining(Input):
    """They roll initiative and take their places. The turn stays where it is."""

    characters: list[Outsider] = Field(min_length=1, max_length=MAX_COMBATANTS, title="Who joins")


class OneCombatant(Input):
    character: Insider


class Arrangement(Input):
    characters: list[Insider] = Field(
        max_length=MAX_COMBATANTS, description="All of them, in order."
    )


class Step(Input):
    after: str | None = Field(
        None, max_length=100, description="Whose turn you think it is, so that two GMs step once."
    )
