"""Player characters who were lost, and whom the GM then took over as NPCs."""

from collections.abc import Iterable
from itertools import chain
from typing import Any, NamedTuple

from django.db.models import QuerySet

from campaign.models import Campaign, Entry
from campaign.prepared import prepared
from characters.models import SEAT
from rules.changes import Change


class Taken(NamedTuple):
    position: int
    """Of the entry that did it. What the log says of them after that is about an NPC."""
    player_id: str | None


@prepared
def _changing_kind(campaign_id: str, actions: list[str]) -> QuerySet[Entry, Any]:
    entries = Entry.objects.standing().filter(campaign=campaign_id, action__in=actions)
    changing = entries.filter(changes__icontains='["kind"]')
    return changing.values_list("position", "subject_id", "changes")


def taken_over(campaign: Campaign) -> dict[str, Taken]:
    """By character, hidden since or not. Only the log remembers whose they were."""
    on_the_lost = [key for key, each in campaign.game.actions.items() if "lost" in each.statuses]
    taken = {}
    for position, pk, changes in _changing_kind(campaign.pk, on_the_lost):
        if _former(changes, pk, "kind") == "player":
            taken[pk] = Taken(position, _former(changes, pk + SEAT, "player"))
    return taken


def name_when_taken(campaign: Campaign, character_id: str, taken: Taken) -> str | None:
    """If it has changed since. A name given while they were hidden is a secret."""
    renames = campaign.entries.filter(
        subject_id=character_id, position__gt=taken.position, changes__icontains='["name"]'
    )
    changes = renames.order_by("position").values_list("changes", flat=True)
    return _former(chain.from_iterable(changes), character_id, "name")


def _former(changes: Iterable[Change], subject: str, field: str) -> str | None:
    """The text that the first change to that field replaced."""
    for change in changes:
        if (change["subject"], change["path"]) == (subject, [field]):
            return change["before"] if isinstance(change["before"], str) else None
    return None
