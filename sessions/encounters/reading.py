"""The one place that decides what a member sees of an encounter."""

import typing
from collections.abc import Iterable
from typing import NotRequired

from typing_extensions import TypedDict

from campaign.models import Campaign, Membership
from characters.access import SummaryView, cast_for, summary_view
from characters.models import Character
from sessions.encounters.order import Order
from sessions.models import Encounter


class CombatantView(SummaryView):
    initiative: NotRequired[int]
    hidden: NotRequired[bool]


class EncounterView(TypedDict):
    id: str
    open: bool
    round: int
    turn: str | None
    combatants: list[CombatantView]


def open_encounter_of(campaign: Campaign) -> Encounter | None:
    # A reader holds no lock, so the encounter may have ended since the campaign was read.
    return campaign.encounters.filter(is_open=True).first() if campaign.encounter_open else None


def turn_seen(order: Order, seen: Iterable[str]) -> str | None:
    """Players never see the marker leave for a hidden combatant."""
    known = set(seen)
    hidden_turn = order.turn in order.present and order.turn not in known
    turn = order.shown if hidden_turn else order.turn
    return turn if turn in known and turn in order.present else None


def encounter_view(
    encounter: Encounter, member: Membership, cast: Iterable[Character] | None = None
) -> EncounterView:
    """`cast`, if it is already to hand, must be what this member may see."""
    order = encounter.order
    known = {
        c.pk: c for c in (cast_for(member).filter(pk__in=order.present) if cast is None else cast)
    }
    combatants: list[CombatantView] = []
    for each in order.combatants:
        if not each.gone and (character := known.get(each.id)):
            combatants.append(typing.cast(CombatantView, summary_view(character)))
            if member.is_gm:
                combatants[-1].update({"initiative": each.initiative, "hidden": character.hidden})
    return {
        "id": encounter.pk,
        "open": encounter.is_open,
        "round": order.round,
        "turn": turn_seen(order, known),
        "combatants": combatants,
    }
