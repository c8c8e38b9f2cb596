from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from campaign.access import gm_of
from campaign.web.controls import controls_for
from campaign.web.pages import PageRequest, asks_then_acts
from campaign.web.posted import Posted
from characters.settings.commands import edit_campaign


@asks_then_acts
def settings(request: PageRequest, campaign_id: str) -> HttpResponse:
    member = gm_of(request.user, campaign_id)
    campaign = member.campaign
    if request.method == "POST":
        edit_campaign(request.user, campaign_id, Posted(request.POST))
        messages.success(request, "Saved. The changes apply from now on.")
        return redirect("settings", campaign_id)
    controls = controls_for(
        campaign.game.house_rules, values=dict(campaign.house), prefix="house_rules."
    )
    return render(request, "campaigns/settings.html", {"member": member, "controls": controls})
