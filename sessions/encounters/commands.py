"""While an encounter is open the clock stands still, and those in it do not recover."""

from typing import Annotated

from django.shortcuts import get_object_or_404
from pydantic import Field

from campaign.models import Campaign, Entry, User
from characters.table import gm_table
from rules.fields import OneOf
from rules.inputs import Input, Payload
from rules.outcomes import to_table
from rules.problems import Refusal
from sessions.models import Encounter


def _active(campaign: Campaign) -> dict[str, str]:
    return dict(campaign.characters.filter(status="active").values_list("pk", "name"))


class NewEncounter(Input):
    """Until it ends, the clock stands still and those in it do not recover."""

    characters: list[Annotated[str, OneOf("active character", _active)]] | None = Field(
        None, max_length=200, title="Who is in it", description="The whole party, unless you say."
    )


def open_encounter(user: User, campaign_id: str, payload: Payload) -> tuple[Encounter, Entry]:
    with gm_table(user, pk=campaign_id) as table:
        chosen = payload.read(NewEncounter, table.campaign).characters
        if table.campaign.encounter_open:
            raise Refusal("encounter_open", "An encounter is already open. End it first.")
        joining = (
            table.characters.party() if chosen is None else table.characters.filter(pk__in=chosen)
        )
        table.change_clock(encounter_open=True)
        scene = table.scene
        sheets = {c: table.game.settle(c.sheet.but(in_encounter=True), scene) for c in joining}
        entry = table.record("open_encounter", to_table("An encounter begins."), sheets=sheets)
        return table.campaign.encounters.create(), entry


def end_encounter(user: User, encounter_id: str) -> tuple[Encounter, Entry]:
    with gm_table(user, encounters=encounter_id) as table:
        encounter = get_object_or_404(table.campaign.encounters, pk=encounter_id)
        if encounter.ended_at:
            raise Refusal("not_open", "That encounter has already ended.")
        encounter.ended_at = table.now
        encounter.save()
        table.change_clock(encounter_open=False)
        scene = table.scene
        # Everyone is settled: an encounter also holds back those who broke down outside it.
        sheets = {
            c: table.game.settle(c.sheet.but(in_encounter=False), scene) for c in table.characters
        }
        return encounter, table.record(
            "end_encounter", to_table("The encounter ends."), sheets=sheets
        )
