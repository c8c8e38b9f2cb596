from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from campaign.access import require_gm
from campaign.log.reading import recent
from campaign.models import Membership
from campaign.web.pages import PageRequest, asks_then_acts, dialog, receipt
from campaign.web.posted import Posted
from characters import players
from characters.access import character_for, character_view, controls, working_for
from characters.models import Character
from characters.sheets.commands import declared_action, perform
from characters.table import scene_of
from rules.actions import Subject

ENTRIES_ON_A_SHEET = 15


def _about(character: Character, member: Membership) -> dict[str, Any]:
    return {
        "member": member,
        "character": character,
        "sheet": character_view(character, member),
        "actions": f"{character.get_absolute_url()}actions/",
    }


@require_GET
def sheet(request: PageRequest, character_id: str) -> HttpResponse:
    character, member = character_for(request.user, character_id)
    context = _about(character, member)
    if not controls(member, character):
        return render(request, "characters/summary.html", context)
    context["entries"] = recent(member, ENTRIES_ON_A_SHEET)
    return render(request, f"games/{member.campaign.system}/sheet.html", context)


@asks_then_acts
def action(request: PageRequest, character_id: str, key: str) -> HttpResponse:
    if request.method == "POST":
        entry, character, member = perform(request.user, character_id, key, Posted(request.POST))
        sequel = f"games/{member.campaign.system}/receipt.html"
        return receipt(request, entry=entry, sequel=sequel, **_about(character, member))
    character, member = character_for(request.user, character_id)
    declared = declared_action(member, key)
    working = working_for(character, member)
    if declared.gm_only:
        require_gm(member)
    return dialog(
        request,
        declared.label,
        declared,
        context=Subject(character.sheet, scene_of(member.campaign, by_gm=member.is_gm)),
        values=request.GET.dict(),
        templates=[f"games/{member.campaign.system}/actions/{key}.html"],
        working=working,
        **_about(character, member),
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
        context=require_gm(member).campaign,
        values={"player": character.player},
        character=character,
    )
