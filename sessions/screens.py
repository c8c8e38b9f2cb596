"""A campaign's front page: the GM screen, or a player's view of the table."""

from typing import Any

from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from campaign.access import member_of
from campaign.log.reading import recent
from campaign.models import Membership
from campaign.web.pages import PageRequest
from characters.access import cast_for, character_view, summary_view
from sessions.free_xp.commands import unplaced


@require_GET
def campaign(request: PageRequest, campaign_id: str) -> HttpResponse:
    member = member_of(request.user, campaign_id)
    context = {"member": member, "entries": recent(member)}
    if member.is_gm:
        return render(request, "sessions/gm_screen.html", context | _gm_screen(member))
    return render(request, "sessions/player_home.html", context | _player_home(member))


def _gm_screen(gm: Membership) -> dict[str, Any]:
    campaign = gm.campaign
    in_play = Q(kind="player", status__in=["active", "draft"]) | Q(in_encounter=True)
    sheets = [character_view(character, gm) for character in cast_for(gm).filter(in_play)]
    live = campaign.live_session
    return {
        "party": [s for s in sheets if s["kind"] == "player" and s["status"] != "draft"],
        "drafts": [s for s in sheets if s["status"] == "draft"],
        "combatants": [s for s in sheets if s["in_encounter"]],
        "session": campaign.sessions.get(number=live) if live else None,
        "encounter": campaign.encounters.get(ended_at=None) if campaign.encounter_open else None,
        "unplaced": [] if live else unplaced(gm),
        "alone": campaign.members.count() == 1,
        "card": f"games/{campaign.system}/card.html",
    }


def _player_home(member: Membership) -> dict[str, Any]:
    characters = cast_for(member).filter(Q(player=member) | Q(kind="player", status="active"))
    return {
        "mine": [character_view(c, member) for c in characters if c.player == member],
        "others": [summary_view(c) for c in characters if c.player != member],
    }
