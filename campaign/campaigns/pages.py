from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET

from campaign.access import gm_of, member_of
from campaign.campaigns import commands
from campaign.web.controls import controls_for
from campaign.web.pages import PageRequest, asks_then_acts, dialog
from campaign.web.posted import Posted
from rules.registry import GAMES


@require_GET
def home(request: PageRequest) -> HttpResponse:
    context = {"memberships": commands.memberships_of(request.user)}
    return render(request, "campaigns/home.html", context)


@require_GET
def rules(request: PageRequest, campaign_id: str) -> HttpResponse:
    member = member_of(request.user, campaign_id)
    house = member.campaign.house
    context = {
        "member": member,
        "house": house,
        "choices": controls_for(type(house), values=dict(house)),
    }
    return render(request, f"games/{member.campaign.system}/rules.html", context)


@asks_then_acts
def new(request: PageRequest) -> HttpResponse:
    if request.method == "POST":
        return redirect(commands.found_campaign(request.user, Posted(request.POST)))
    return dialog(
        request,
        "Start a campaign",
        commands.NewCampaign,
        templates=["campaigns/new.html"],
        games=GAMES.values(),
    )


@asks_then_acts
def delete(request: PageRequest, campaign_id: str) -> HttpResponse:
    if request.method == "POST":
        commands.delete_campaign(request.user, campaign_id, Posted(request.POST))
        messages.success(request, "The campaign is deleted.")
        return redirect("home")
    campaign = gm_of(request.user, campaign_id).campaign
    return dialog(request, f"Delete {campaign}", commands.Deletion, submit="Delete", harmful=True)
