"""The one place that decides what a member sees of an encounter."""

import typing
from collections.abc import Iterable, Sequence
from typing import Any, NotRequired

from django.db.models import QuerySet, Subquery, TextField
from django.db.models.functions import Cast
from typing_extensions import TypedDict

from campaign.models import Membership
from campaign.prepared import prepared
from characters.models import Character
from characters.summaries import SummaryView, hidden_among, summaries, summary_rows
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


def _open_in(campaign_id: str) -> QuerySet[Encounter]:
    return Encounter.objects.filter(campaign=campaign_id, is_open=True).order_by()


@prepared
def _combatants(member: Membership) -> QuerySet[Character, Any]:
    """Each row also carries the encounter, which spares every screen a query."""
    encounter = _open_in(member.campaign_id).annotate(text=Cast("state", TextField()))
    carried = (Subquery(encounter.values(column)) for column in ("pk", "text"))
    return summary_rows(member, *carried).filter(in_encounter=True).order_by()


def open_encounter_for(member: Membership) -> EncounterView | None:
    if not member.campaign.encounter_open:
        return None
    rows = _combatants(member)
    # A reader holds no lock, so the encounter may have ended since the campaign was read.
    if rows and (pk := rows[0][-2]):
        return _view(pk, True, Order.model_validate_json(rows[0][-1]), member, rows)
    encounter = _open_in(member.campaign_id).first()
    return encounter_view(encounter, member) if encounter else None


def turn_seen(order: Order, seen: Iterable[str]) -> str | None:
    """Players never see the marker leave for a hidden combatant."""
    known = set(seen)
    hidden_turn = order.turn in order.present and order.turn not in known
    turn = order.shown if hidden_turn else order.turn
    return turn if turn in known and turn in order.present else None


def encounter_view(encounter: Encounter, member: Membership) -> EncounterView:
    order = encounter.order
    rows = summary_rows(member).filter(pk__in=order.present)
    return _view(encounter.pk, encounter.is_open, order, member, list(rows))


def _view(
    pk: str, is_open: bool, order: Order, member: Membership, rows: Sequence[Any]
) -> EncounterView:
    known = {each["id"]: each for each in summaries(member, rows)}
    hidden = hidden_among(rows)
    combatants: list[CombatantView] = []
    for each in order.combatants:
        if not each.gone and each.id in known:
            combatants.append(typing.cast(CombatantView, known[each.id]))
            if member.is_gm:
                combatants[-1].update({"initiative": each.initiative, "hidden": each.id in hidden})
    return {
        "id": pk,
        "open": is_open,
        "round": order.round,
        "turn": turn_seen(order, known),
        "combatants": combatants,
    }
