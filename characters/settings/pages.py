from django.http import HttpResponse
from django.shortcuts import render
from pydantic_core import to_json

from campaign.access import gm_of
from campaign.web.controls import controls_for
from campaign.web.pages import PageRequest, acknowledge, asks_then_acts
from campaign.web.posted import Posted
from characters.settings.commands import edit_campaign
from rules.inputs import Json


@asks_then_acts
def settings(request: PageRequest, campaign_id: str) -> HttpResponse:
    member = gm_of(request.user, campaign_id)
    campaign = member.campaign
    if request.method == "POST":
        house = Posted(request.POST).read(campaign.game.house_rules)
        edit = {
            "name": request.POST.get("name"),
            "house_rules": house.model_dump(exclude_unset=True),
        }
        edit_campaign(request.user, campaign_id, Json(to_json(edit)))
        return acknowledge(request, "Saved. The changes apply from now on.")
    controls = controls_for(campaign.game.house_rules, values=dict(campaign.house))
    return render(request, "campaigns/settings.html", {"member": member, "controls": controls})
