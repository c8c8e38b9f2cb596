from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaign.access import gm_of, member_of
from campaign.web.pages import PageRequest, asks_then_acts, dialog, receipt
from campaign.web.posted import Posted
from sessions.encounters import commands


@asks_then_acts
def start(request: PageRequest, campaign_id: str) -> HttpResponse:
    gm = gm_of(request.user, campaign_id)
    if request.method == "POST":
        _, entry = commands.open_encounter(gm.user, campaign_id, Posted(request.POST))
        return receipt(request, gm, entry)
    party = gm.campaign.characters.party().values_list("pk", flat=True)
    return dialog(
        request,
        "Open an encounter",
        commands.NewEncounter,
        context=gm.campaign,
        values={"characters": party},
    )


@require_POST
def end(request: PageRequest, encounter_id: str) -> HttpResponse:
    encounter, entry = commands.end_encounter(request.user, encounter_id)
    return receipt(request, member_of(request.user, encounter.campaign_id), entry)
