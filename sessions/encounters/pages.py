from collections.abc import Callable

from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from campaign.access import gm_of, member_of
from campaign.models import User
from campaign.web.pages import PageRequest, acts, asks_then_acts, dialog, receipt
from campaign.web.posted import Posted
from characters.scenes import setting_for
from rules.inputs import Payload
from sessions.encounters import bodies, commands
from sessions.models import Encounter


def _receipt(request: PageRequest, changed: commands.Changed) -> HttpResponse:
    return receipt(request, member_of(request.user, changed.encounter.campaign_id), changed.entry)


@asks_then_acts
def start(request: PageRequest, campaign_id: str) -> HttpResponse:
    if request.method == "POST":
        return _receipt(
            request, commands.open_encounter(request.user, campaign_id, Posted(request.POST))
        )
    gm = gm_of(request.user, campaign_id)
    return dialog(
        request,
        "Open an encounter",
        bodies.NewEncounter,
        context=setting_for(gm),
        values={"characters": gm.campaign.characters.party().values_list("pk", flat=True)},
    )


@asks_then_acts
def join(request: PageRequest, encounter_id: str) -> HttpResponse:
    if request.method == "POST":
        return _receipt(request, commands.join(request.user, encounter_id, Posted(request.POST)))
    gm = gm_of(request.user, get_object_or_404(Encounter, pk=encounter_id).campaign_id)
    return dialog(request, "Add to the encounter", bodies.Joining, context=setting_for(gm))


@acts
def change(
    request: PageRequest,
    encounter_id: str,
    command: Callable[[User, str, Payload], commands.Changed],
) -> HttpResponse:
    return _receipt(request, command(request.user, encounter_id, Posted(request.POST)))


@acts
def end(request: PageRequest, encounter_id: str) -> HttpResponse:
    return _receipt(request, commands.end_encounter(request.user, encounter_id))
