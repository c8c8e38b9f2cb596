"""Everyone in the campaign's story, in play or not."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from campaign.access import member_of
from campaign.web.pages import PageRequest
from characters.access import cast_for, summary_view
from characters.models import Character

HEADINGS = ("The party", "Drafts", "NPCs and creatures", "Hidden from the players", "Out of play")


def _heading(character: Character) -> str:
    party, drafts, npcs, hidden, gone = HEADINGS
    if character.hidden:
        return hidden
    if character.status == "active":
        return npcs if character.kind == "npc" else party
    return drafts if character.status == "draft" else gone


@require_GET
def cast(request: PageRequest, campaign_id: str) -> HttpResponse:
    member = member_of(request.user, campaign_id)
    groups: dict[str, list[object]] = {heading: [] for heading in HEADINGS}
    for character in cast_for(member):
        groups[_heading(character)].append({**summary_view(character), "hidden": character.hidden})
    filled = {heading: characters for heading, characters in groups.items() if characters}
    return render(request, "characters/cast.html", {"member": member, "groups": filled})
