from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from campaign.access import member_of
from campaign.live.streams import open_stream
from campaign.log.browsing import LogFilter, browse
from campaign.models import Campaign
from campaign.prepared import prepared
from campaign.web.pages import PageRequest
from campaign.web.posted import Posted

PAGE_SIZE = 100
KINDS = {"say": "Talk", "dice": "Free dice", "damage": "Harm"}


@prepared
def _player_characters(campaign_id: str) -> QuerySet[Campaign, Any]:
    """Everyone may know of these, since only an NPC is ever hidden."""
    cast = Campaign.objects.filter(pk=campaign_id, characters__kind="player")
    return cast.values_list("characters", "characters__name").order_by("-characters__created_at")


@require_GET
def log(request: PageRequest, campaign_id: str) -> HttpResponse:
    member = member_of(request.user, campaign_id)
    wanted = Posted(request.GET).read(LogFilter).but(order="newest", limit=PAGE_SIZE)
    entries, older = browse(member, wanted)
    context = {
        "member": member,
        "entries": entries,
        "older": older,
        "wanted": wanted,
        "kinds": KINDS,
        "characters": dict(_player_characters(member.campaign_id)),
    }
    return render(request, "log/log.html", context)


@require_GET
def stream(request: PageRequest, campaign_id: str) -> StreamingHttpResponse:
    member = member_of(request.user, campaign_id)
    return open_stream(request, member, session_key=request.session.session_key)
