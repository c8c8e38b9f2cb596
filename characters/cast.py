"""Everyone in the campaign's story, in play or not."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from campaign.access import member_of
from campaign.web.pages import PageRequest
from characters.access import SummaryView, cast_for, summary_view

HEADINGS = ("The party", "Drafts", "NPCs and creatures", "Out of play")


def _heading(character: SummaryView) -> str:
    party, drafts, npcs, gone = HEADINGS
    if character["status"] == "active":
        return npcs if character["kind"] == "npc" else party
    return drafts if character["status"] == "draft" else gone


@require_GET
def cast(request: PageRequest, campaign_id: str) -> HttpResponse:
    member = member_of(request.user, campaign_id)
    groups: dict[str, list[SummaryView]] = {heading: [] for heading in HEADINGS}
    for character in map(summary_view, cast_for(member)):
        groups[_heading(character)].append(character)
    filled = {heading: characters for heading, characters in groups.items() if characters}
    return render(request, "characters/cast.html", {"member": member, "groups": filled})
