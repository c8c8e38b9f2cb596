from django.http import HttpResponse

from campaign.access import gm_of
from campaign.campaigns.reading import clock_view
from campaign.web.pages import PageRequest, asks_then_acts, dialog, receipt
from campaign.web.posted import Posted
from sessions.clock import commands


@asks_then_acts
def advance(request: PageRequest, campaign_id: str) -> HttpResponse:
    gm = gm_of(request.user, campaign_id)
    if request.method == "POST":
        return receipt(request, gm, commands.advance(gm.user, campaign_id, Posted(request.POST)))
    return dialog(request, "Advance the clock", commands.Span, submit="Advance")


@asks_then_acts
def pace(request: PageRequest, campaign_id: str) -> HttpResponse:
    gm = gm_of(request.user, campaign_id)
    if request.method == "POST":
        return receipt(request, gm, commands.set_pace(gm.user, campaign_id, Posted(request.POST)))
    return dialog(request, "Set the pace", commands.PaceChange, values=clock_view(gm.campaign))
