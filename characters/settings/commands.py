"""A campaign's name and house rules. Time up to now passes under the old rules."""

from typing import Any

from pydantic import Field

from campaign.access import require_gm
from campaign.models import Membership, User
from characters.table import Table, open_table
from rules.fields import Name
from rules.inputs import Input, Payload
from rules.outcomes import to_table
from rules.phrases import listed, titled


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
    said = {rule: _in_words(value) for rule, value in new.items() if value != old[rule]}
    if changed := [f"{titled(rule)} to {value}" for rule, value in said.items()]:
        table.campaign.house_rules = new
        table.record("house_rules", to_table(f"House rules change: {listed(changed).lower()}."))


def _in_words(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return titled(str(value))
