from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_GET

from campaign.access import gm_of, member_of
from campaign.web.pages import PageRequest, acknowledge, acts, asks_then_acts, dialog
from campaign.web.posted import Posted
from campaign.webhooks import commands


@require_GET
def webhooks(request: PageRequest, campaign_id: str) -> HttpResponse:
    member = member_of(request.user, campaign_id)
    connected = {each["audience"]: each for each in commands.webhooks_of(member)}
    channels = [(key, label, connected.get(key)) for key, label in commands.AUDIENCES.items()]
    return render(request, "webhooks/webhooks.html", {"member": member, "channels": channels})


@sensitive_post_parameters()
@asks_then_acts
def connect(request: PageRequest, campaign_id: str, audience: str) -> HttpResponse:
    if request.method == "POST":
        commands.connect(request.user, campaign_id, audience, Posted(request.POST))
        return acknowledge(request, "Connected. A first message is on its way.")
    gm_of(request.user, campaign_id)
    if audience not in commands.AUDIENCES:
        raise Http404
    return dialog(request, commands.AUDIENCES[audience], commands.Connection, submit="Connect")


@acts
def resume(request: PageRequest, campaign_id: str, audience: str) -> HttpResponse:
    commands.resume(request.user, campaign_id, audience, Posted(request.POST))
    return acknowledge(request, "Trying again.")


@acts
def remove(request: PageRequest, campaign_id: str, audience: str) -> HttpResponse:
    commands.disconnect(request.user, campaign_id, audience)
    return acknowledge(request, "Disconnected.")
