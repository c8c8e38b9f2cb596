"""The pages that are open during play: the GM screen, a player's view of the table, a sheet."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from campaign.access import member_of
from campaign.log.reading import EntryView, recent
from campaign.models import Membership
from campaign.prepared import prepared
from campaign.web.pages import PageRequest
from casefiles.access import Reader
from casefiles.files.linking import mentions
from characters.access import cast_for, character_for, character_view, controls, file_view
from characters.models import Character
from characters.sheets.pages import about
from characters.summaries import sheet_in, summaries, summary_rows
from characters.withheld.commands import waiting
from sessions.briefing import briefing
from sessions.calls import gathered_calls
from sessions.clock.forecast import forecast
from sessions.encounters.reading import open_encounter_for
from sessions.free_xp.commands import unplaced
from sessions.models import Session

ENTRIES_ON_A_SHEET = 15
CLOCK_BUTTONS = {"10 min": 10, "1 hour": 60, "Night": 8 * 60}


@prepared
def _party_and_own(member: Membership) -> QuerySet[Character, Any]:
    return summary_rows(member).filter(Q(player=member) | Q(kind="player", status="active"))


@prepared
def _in_play(gm: Membership) -> QuerySet[Character]:
    return cast_for(gm).filter(
        Q(kind="player", status__in=["active", "draft"])
        | Q(in_encounter=True)
        | Q(status="active", waits_on_gm=True)
    )


@prepared
def _session(campaign_id: str, number: int) -> QuerySet[Session]:
    return Session.objects.filter(campaign=campaign_id, number=number).only("number")


_blind_rolls = prepared(waiting)


@require_GET
def sheet(request: PageRequest, character_id: str) -> HttpResponse:
    character, member = character_for(request.user, character_id)
    context = about(character, member)
    if not controls(member, character):
        context["mentions"] = mentions(Reader(member), character.name)
        return render(request, "characters/summary.html", context)
    context |= {
        "file": file_view(character, member),
        "entries": recent(member, ENTRIES_ON_A_SHEET),
        "encounter": open_encounter_for(member),
    }
    return render(request, f"games/{member.campaign.system}/sheet.html", context)


@require_GET
def campaign(request: PageRequest, campaign_id: str) -> HttpResponse:
    member = member_of(request.user, campaign_id)
    entries = recent(member)
    context = {"member": member, "entries": entries}
    if not (member.is_gm and (member.campaign.live_session or member.campaign.encounter_open)):
        context["briefing"] = briefing(member)
    if member.is_gm:
        return render(request, "sessions/gm_screen.html", context | _gm_screen(member, entries))
    rows = _party_and_own(member)
    characters = summaries(member, rows)
    mine = [
        {**each, "owes": _owed(member, row)}
        for each, row in zip(characters, rows, strict=True)
        if each["id"] in member.character_ids
    ]
    context |= {
        "mine": sorted(mine, key=lambda each: each["status"] not in ("active", "draft")),
        "others": [each for each in characters if each["id"] not in member.character_ids],
        "encounter": open_encounter_for(member),
    }
    return render(request, "sessions/player_home.html", context)


def _owed(member: Membership, row: Any) -> str:
    game = member.campaign.game
    sheet = sheet_in(game, row)
    if sheet.status != "active":
        return ""
    if sheet.calls:
        return "Roll called"
    return "XP to place" if game.free_xp and game.free_xp.unplaced(sheet) else ""


def _gm_screen(gm: Membership, entries: Sequence[EntryView]) -> dict[str, Any]:
    campaign = gm.campaign
    cast = _in_play(gm)
    sheets = {c.pk: {**character_view(c, gm), "ahead": {}} for c in cast}
    for label, minutes in CLOCK_BUTTONS.items():
        for coming in forecast(gm, minutes, cast):
            sheets[coming["character"]]["ahead"][label] = coming["result"]
    live = campaign.live_session
    return {
        "sheets": sheets,
        "party": [s for s in sheets.values() if s["kind"] == "player" and s["status"] != "draft"],
        "drafts": [s for s in sheets.values() if s["status"] == "draft"],
        "unplayed": not any(each["player"] for each in sheets.values()),
        "calls": gathered_calls(gm, list(sheets.values()), entries),
        "blind_rolls": _blind_rolls(gm),
        "session": next(iter(_session(campaign.pk, live)), None) if live else None,
        "encounter": open_encounter_for(gm),
        "unplaced": [] if live else unplaced(gm),
        "clock_buttons": CLOCK_BUTTONS,
        "parts": f"games/{campaign.system}/screen.html",
    }
