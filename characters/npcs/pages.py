from django.http import HttpResponse
from django.shortcuts import redirect

from campaign.access import gm_of, require_gm
from campaign.web.pages import PageRequest, acknowledge, acts, asks_then_acts, dialog
from campaign.web.posted import Posted
from characters.access import character_for
from characters.creation.commands import create_character, new_character_model
from characters.npcs import commands
from characters.scenes import setting_for
from rules.phrases import listed


@asks_then_acts
def new(request: PageRequest, campaign_id: str) -> HttpResponse:
    gm = gm_of(request.user, campaign_id)
    if request.method == "POST":
        create_character(request.user, campaign_id, Posted(request.POST))
        return acknowledge(request, "Made, and hidden until you choose Reveal.")
    game = gm.campaign.game
    return dialog(
        request,
        "New NPC or creature",
        new_character_model(game),
        context=setting_for(gm),
        templates=["characters/new_npc.html"],
        fields=game.npc_fields,
    )


@asks_then_acts
def copy(request: PageRequest, character_id: str) -> HttpResponse:
    if request.method == "POST":
        copies = commands.copy_npc(request.user, character_id, Posted(request.POST))
        return acknowledge(request, f"Made and hidden: {listed(copy.name for copy in copies)}.")
    character, member = character_for(request.user, character_id)
    require_gm(member)
    return dialog(request, "Copy", commands.Copies, character=character)


@acts
def delete(request: PageRequest, character_id: str) -> HttpResponse:
    return redirect("cast", commands.delete_character(request.user, character_id).campaign_id)
