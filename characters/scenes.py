"""A campaign, as the rules see it."""

from dataclasses import dataclass
from typing import Any

from django.utils import timezone

from campaign.models import Campaign, Membership
from rules.actions import Setting
from rules.dice import FairDice
from rules.scene import Scene
from rules.sheets import Sheet


@dataclass(frozen=True)
class Company:
    """The other active characters, fetched only if a rule asks."""

    campaign: Campaign
    by_gm: bool
    actor_id: str

    def names(self) -> dict[str, str]:
        others = self.campaign.characters.filter(status="active").exclude(pk=self.actor_id)
        known = others if self.by_gm else others.filter(hidden=False)
        return dict(known.order_by("-in_encounter", "created_at").values_list("pk", "name"))

    def sheet(self, character_id: str) -> Sheet:
        return self.campaign.characters.get(pk=character_id).sheet


@dataclass(frozen=True)
class CampaignSetting(Setting[Any]):
    """The validation context of a body that may also name members or characters."""

    campaign: Campaign


def scene_of(
    campaign: Campaign, *, by_gm: bool, minute: int | None = None, actor_id: str = ""
) -> Scene[Any]:
    return Scene(
        house=campaign.house,
        dice=FairDice(),
        cast=Company(campaign, by_gm, actor_id),
        library=campaign.library,
        minute=campaign.minute_at(timezone.now()) if minute is None else minute,
        live=campaign.live_session is not None,
        encounter_open=campaign.encounter_open,
        by_gm=by_gm,
    )


def scene_for(member: Membership, actor_id: str = "") -> Scene[Any]:
    return scene_of(member.campaign, by_gm=member.is_gm, actor_id=actor_id)


def setting_for(member: Membership) -> CampaignSetting:
    return CampaignSetting(scene_for(member), member.campaign)
