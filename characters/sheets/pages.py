from functools import partial
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST

from campaign.access import gm_of, require_gm
from campaign.log.reading import entry_view
from campaign.models import Membership
from campaign.web.pages import PageRequest, asks_then_acts, dialog, receipt
from campaign.web.posted import Posted
from characters import players
from characters.access import (
    character_for,
    character_in,
    character_view,
    require_control,
    working_for,
)
from characters.models import Character
from characters.scenes import scene_for, setting_for
from characters.sheets import commands
from rules.actions import Subject
from rules.phrases import listed
from rules.problems import Invalid


def about(character: Character, member: Membership) -> dict[str, Any]:
    """What every template that concerns one character is given."""
    link = character.get_absolute_url()
    return {
        "member": member,
        "character": character,
        "sheet": character_view(character, member),
        "link": link,
        "actions": f"{link}actions/",
    }


@asks_then_acts
def action(request: PageRequest, character_id: str, key: str) -> HttpResponse:
    if request.method == "POST":
        entry, character, member = commands.perform(
            request.user, character_id, key, Posted(request.POST)
        )
        sequel = f"games/{member.campaign.system}/receipt.html"
        return receipt(request, entry=entry, sequel=sequel, **about(character, member))
    character, member = character_for(request.user, character_id)
    declared = commands.declared_action(member, key)
    require_control(member, character)
    if declared.gm_only:
        require_gm(member)
    scene = scene_for(member, character.pk)
    present = declared.prefilled(character.sheet, scene)
    asked = {name: all_of if all_of[1:] else all_of[0] for name, all_of in request.GET.lists()}
    return dialog(
        request,
        declared.label,
        declared,
        context=Subject(scene, character.sheet),
        values={**present, **asked},
        hints=bool(present),
        templates=_forms_for(member, key),
        # A template calls this only if its form shows the working.
        working=partial(working_for, character, member),
        has_odds=declared.has_odds(),
        **about(character, member),
    )


def _forms_for(member: Membership, key: str) -> list[str]:
    """A game may lay an action's form out itself. Otherwise it is drawn from the fields."""
    return [f"games/{member.campaign.system}/actions/{key}.html", f"characters/actions/{key}.html"]


@require_POST
def odds(request: PageRequest, character_id: str, key: str) -> HttpResponse:
    try:
        chances = commands.odds_of(request.user, character_id, key, Posted(request.POST))
    except Invalid:
        # The form is still being filled in.
        chances = {}
    return render(request, "characters/parts.html#odds", {"chances": chances})


@asks_then_acts
def action_on_many(request: PageRequest, campaign_id: str, key: str) -> HttpResponse:
    if request.method == "POST":
        done = commands.perform_on_many(request.user, campaign_id, key, Posted(request.POST))
        entries = [entry_view(each.entry, each.member) for each in done]
        return render(request, "characters/receipts.html", {"entries": entries})
    gm = gm_of(request.user, campaign_id)
    declared = commands.declared_action(gm, key)
    chosen = [
        character_in(gm, pk) for pk in commands.chosen_in(Posted(request.GET), setting_for(gm))
    ]
    return dialog(
        request,
        declared.label,
        declared,
        context=Subject(scene_for(gm), chosen[0].sheet),
        prefix="body.",
        templates=_forms_for(gm, key),
        member=gm,
        chosen=chosen,
        character={"name": listed(character.name for character in chosen)},
    )


@require_GET
def working(request: PageRequest, character_id: str, key: str) -> HttpResponse:
    character, member = character_for(request.user, character_id)
    lines = working_for(character, member).get(key)
    if lines is None:
        raise Http404
    templates = ["characters/working.html"]
    return dialog(request, "The working", templates=templates, character=character, lines=lines)


@asks_then_acts
def hand_over(request: PageRequest, character_id: str) -> HttpResponse:
    if request.method == "POST":
        done = players.hand_over(request.user, character_id, Posted(request.POST))
        return receipt(request, done.member, done.entry)
    character, member = character_for(request.user, character_id)
    return dialog(
        request,
        "Hand over",
        players.HandOver,
        context=require_gm(member),
        values={"player": character.player_name},
        character=character,
    )
