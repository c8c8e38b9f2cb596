"""Editing the library, which takes the sheets into account."""

from typing import Annotated, Any

from pydantic import Field

from campaign import listings
from campaign.access import require_gm
from campaign.models import Entry, Membership, User
from characters.scenes import CampaignSetting
from characters.table import open_table
from rules.fields import OneOf
from rules.inputs import Input, Payload
from rules.problems import Refusal


def _kinds(setting: CampaignSetting) -> dict[str, str]:
    return {kind: kind for kind in setting.campaign.game.kinds}


class ListingEdit(Input):
    listing: dict[str, Any] = Field({}, description="Its fields, which depend on its kind.")


class NewListing(ListingEdit):
    kind: Annotated[str, OneOf("kind of listing", _kinds)]


def save_listing(
    user: User, campaign_id: str, payload: Payload, key: str | None = None
) -> tuple[listings.ListingView, Entry, Membership]:
    with open_table(user, pk=campaign_id) as (table, member):
        kind = listings.listing_for(member, key).kind if key else ""
        require_gm(member)
        body = payload.read(ListingEdit if key else NewListing, table.setting)
        model = table.game.kinds[body.kind if isinstance(body, NewListing) else kind]
        listing = payload.inner("listing").read(model, table.setting)
        key, entry = listings.store(table.campaign, user, listing, key)
        return listings.listing_view(key, listing), entry, member


def delete_listing(user: User, campaign_id: str, key: str) -> tuple[Entry, Membership]:
    with open_table(user, pk=campaign_id) as (table, member):
        listing = listings.listing_for(member, key)
        require_gm(member)
        for character in table.characters:
            if key in character.sheet.mentions():
                raise Refusal(
                    "in_use", f"{character} has {listing.name}. Correct that sheet first."
                )
        return listings.discard(table.campaign, user, key), member
