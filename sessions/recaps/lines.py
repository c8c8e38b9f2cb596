"""The lines of the log that a recap may draw on. None that only the GM read is among them."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from django.db.models import Max

from campaign.models import Campaign
from characters.memorial.taken import name_when_taken, taken_over
from characters.withheld.commands import REVEALED


class Told(NamedTuple):
    text: str
    result: Mapping[str, Any]
    action: str
    subject_id: str
    actor: str
    to_the_table: bool
    in_session: bool
    party_name: str | None
    """Its subject's name, if that was a player character at the time."""


def lines_of(campaign: Campaign, number: int) -> Iterator[Told]:
    """From the end of the session before, since that is when XP is spent."""
    before, last = (
        campaign.entries.filter(session=each).aggregate(last=Max("position"))["last"] or 0
        for each in (number - 1, number)
    )
    party = _party(campaign, last)
    standing = campaign.entries.standing().exclude(audience="gm")
    entries = standing.filter(position__gt=before, position__lte=last).order_by("position")
    for lines, action, subject, actor, session, position in entries.values_list(
        "lines", "action", "subject_id", "actor", "session", "position"
    ).iterator():
        name, until = party.get(subject, (None, 0))
        for line in lines:
            if line["audience"] != "gm":
                text = line["text"]
                yield Told(
                    text.removeprefix(REVEALED) if action == "reveal_roll" else text,
                    line["result"],
                    action,
                    subject,
                    actor,
                    to_the_table=line["audience"] == "table",
                    in_session=session == number,
                    party_name=name if position <= until else None,
                )


def _party(campaign: Campaign, last: int) -> dict[str, tuple[str, int]]:
    """Each player character's name, and the position in the log up to which they were one."""
    names = campaign.characters.values_list("pk", "name")
    party = {pk: (name, last) for pk, name in names.filter(kind="player")}
    taken = taken_over(campaign)
    for pk, name in names.filter(pk__in=taken):
        party[pk] = name_when_taken(campaign, pk, taken[pk]) or name, taken[pk].position
    return party
