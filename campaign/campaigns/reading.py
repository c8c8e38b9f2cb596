from typing import Any

from django.utils import timezone
from typing_extensions import TypedDict

from campaign.models import Campaign, Membership
from campaign.models.clock import Stop


class ClockView(TypedDict):
    minutes: int
    pace: float
    stopped_by: Stop | None


class CampaignView(TypedDict):
    id: str
    name: str
    system: str
    role: str
    house_rules: dict[str, Any]
    clock: ClockView
    live_session: int | None
    encounter_open: bool


def clock_view(campaign: Campaign) -> ClockView:
    pace = campaign.pace
    return {
        "minutes": campaign.minute_at(timezone.now()),
        "pace": int(pace) if pace == int(pace) else pace,
        "stopped_by": campaign.stopped_by,
    }


def campaign_view(member: Membership) -> CampaignView:
    campaign = member.campaign
    return {
        "id": campaign.pk,
        "name": campaign.name,
        "system": campaign.system,
        "role": member.role,
        "house_rules": campaign.house.model_dump(),
        "clock": clock_view(campaign),
        "live_session": campaign.live_session,
        "encounter_open": campaign.encounter_open,
    }
