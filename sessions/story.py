"""A character across the campaign: their charts, and the files that mention them."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from campaign.web.pages import PageRequest
from casefiles.access import Reader
from casefiles.files.linking import mentions
from characters.access import character_for
from characters.charts.drawing import condensed, drawn
from characters.charts.reading import chart_of


@require_GET
def story(request: PageRequest, character_id: str) -> HttpResponse:
    character, member = character_for(request.user, character_id)
    periods = condensed(chart_of(character, member), member.campaign.game)
    context = {
        "member": member,
        "character": character,
        "periods": periods,
        "has_xp": bool(character.sheet.pools),
        "lines": list(drawn(periods, member.campaign.game)),
        "mentions": mentions(Reader(member), character.name),
    }
    return render(request, "characters/story.html", context)
