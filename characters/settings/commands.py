"""A campaign's name and house rules. Time up to now passes under the old rules."""

from typing import Any

from pydantic import Field

from campaign.access import require_gm
from campaign.models import Membership, User
from campaign.web.controls import controls_for
from characters.table import Table, open_table
from rules.fields import Name
from rules.inputs import Input, Payload
from rules.outcomes import to_table


class CampaignEdit(Input):
    name: Name | None = None
    house_rules: dict[str, Any] = Field({}, description="Those left out stay as they are.")


def edit_campaign(user: User, campaign_id: str, payload: Payload) -> Membership:
    with open_table(user, pk=campaign_id) as (table, member):
        campaign = require_gm(member).campaign
        edit = payload.read(CampaignEdit)
        wanted = payload.inner("house_rules").read(table.game.house_rules)
        _set_house_rules(table, campaign.house.but(**wanted.model_dump(exclude_unset=True)))
        if edit.name and edit.name != campaign.name:
            campaign.name = edit.name
            table.record("rename", to_table(f"The campaign is now called {campaign.name}."))
        return member


def _set_house_rules(table: Table, house: Input) -> None:
    old, new = table.campaign.house.model_dump(mode="json"), house.model_dump(mode="json")
    if changed := [_in_words(house, rule) for rule in new if new[rule] != old[rule]]:
        table.campaign.house_rules = new
        table.record("house_rules", to_table(" ".join(["The house rules change.", *changed])))


def _in_words(house: Input, rule: str) -> str:
    """As the form put it."""
    control = controls_for(type(house), values=dict(house))[rule]
    return f"{control.label}: {control.options.get(control.value, f'{control.value}.')}"
