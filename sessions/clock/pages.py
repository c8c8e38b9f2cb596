from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaign.access import gm_of
from campaign.campaigns.reading import clock_view
from campaign.web.pages import PageRequest, acts, asks_then_acts, dialog, receipt
from campaign.web.posted import Posted
from rules.problems import Invalid
from sessions.clock import commands
from sessions.clock.forecast import forecast
from sessions.clock.rounds import advance_a_round


@asks_then_acts
def advance(request: PageRequest, campaign_id: str) -> HttpResponse:
    gm = gm_of(request.user, campaign_id)
    if request.method == "POST":
        return receipt(request, gm, commands.advance(gm.user, campaign_id, Posted(request.POST)))
    return dialog(
        request, "Advance the clock", commands.Span, templates=["sessions/advance.html"], member=gm
    )


@asks_then_acts
def pace(request: PageRequest, campaign_id: str) -> HttpResponse:
    gm = gm_of(request.user, campaign_id)
    if request.method == "POST":
        return receipt(request, gm, commands.set_pace(gm.user, campaign_id, Posted(request.POST)))
    return dialog(request, "Set the pace", commands.PaceChange, values=clock_view(gm.campaign))


@acts
def one_round(request: PageRequest, campaign_id: str) -> HttpResponse:
    gm = gm_of(request.user, campaign_id)
    return receipt(request, gm, advance_a_round(gm.user, campaign_id))


@require_POST
def ahead(request: PageRequest, campaign_id: str) -> HttpResponse:
    gm = gm_of(request.user, campaign_id)
    try:
        context = {"coming": list(forecast(gm, Posted(request.POST).read(commands.Span).length))}
    except Invalid:
        # The form is still being filled in.
        return HttpResponse()
    return render(request, "sessions/advance.html#coming", context)
