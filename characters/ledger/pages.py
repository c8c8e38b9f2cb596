from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from campaign.web.pages import PageRequest
from characters.access import character_for
from characters.ledger.reading import ledger


@require_GET
def show(request: PageRequest, character_id: str) -> HttpResponse:
    character, member = character_for(request.user, character_id)
    view = ledger(character, member, request.GET.get("before", ""))
    return render(
        request, "characters/ledger.html", {"member": member, "character": character, **view}
    )
