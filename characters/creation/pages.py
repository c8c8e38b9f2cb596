"""The character builder. The server prices every change, so the page holds no rule."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render

from campaign.access import member_of
from campaign.members.commands import members_of
from campaign.models import Membership
from campaign.web.pages import PageRequest, asks_then_acts
from campaign.web.posted import Posted
from characters.access import character_for, require_control
from characters.creation.commands import create_character
from characters.models import Character
from characters.scenes import scene_for, setting_for
from characters.sheets.commands import perform
from rules.inputs import Given, Input


@asks_then_acts
def new(request: PageRequest, campaign_id: str) -> HttpResponse:
    if _is_saving(request):
        character, _ = create_character(request.user, campaign_id, Posted(request.POST))
        return _onward(request, character)
    member = member_of(request.user, campaign_id)
    players = members_of(member) if member.is_gm else None
    return _builder(request, member, member.campaign.game.build(), players=players)


@asks_then_acts
def revise(request: PageRequest, character_id: str) -> HttpResponse:
    if _is_saving(request):
        done = perform(request.user, character_id, "revise", Posted(request.POST))
        return _onward(request, done.character)
    character, member = character_for(request.user, character_id)
    require_control(member, character)
    if character.status != "draft":
        return redirect(character)
    build = member.campaign.game.build_of(character.sheet, scene_for(member))
    return _builder(request, member, build, character=character)


def _onward(request: PageRequest, character: Character) -> HttpResponse:
    """A builder's button may name an action to take on the saved draft, such as rolling stats."""
    if action := request.POST.get("then"):
        perform(request.user, character.pk, action, Given({}))
        return redirect("revise", character.pk)
    return redirect(character)


def _is_saving(request: PageRequest) -> bool:
    return request.method == "POST" and "preview" not in request.GET


def _builder(request: PageRequest, member: Membership, build: Input, **extra: Any) -> HttpResponse:
    campaign = member.campaign
    if request.method == "POST":
        build = Posted(request.POST).read(campaign.game.build, setting_for(member))
    preview = campaign.game.preview(build, scene_for(member))
    context = {"member": member, "build": preview, **extra}
    return render(request, f"games/{campaign.system}/builder.html", context)
