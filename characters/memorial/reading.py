"""The player characters who are dead or lost, and what the table saw of their end."""

from functools import reduce
from operator import or_
from typing import Any

from django.db.models import OuterRef, Q, QuerySet, Subquery
from typing_extensions import TypedDict

from campaign.models import Entry, Membership
from campaign.prepared import prepared
from characters.models import Character
from characters.summaries import SummaryView, summaries, summary_rows

FALLEN = ("dead", "lost")


class EndView(TypedDict):
    text: str
    session: int | None
    minute: int


class FallenView(SummaryView):
    end: EndView | None


@prepared
def _fallen(member: Membership) -> QuerySet[Character, Any]:
    # Both databases write JSON out like this, and SQLite cannot look inside a list.
    fell = reduce(or_, (Q(changes__icontains=f'"after": "{each}"') for each in FALLEN))
    ends = Entry.objects.filter(fell, changes__icontains='["status"]', subject_id=OuterRef("pk"))
    end = (
        ends.standing().filter(campaign=member.campaign_id, audience="table").order_by("-position")
    )
    rows = summary_rows(member, Subquery(end.values("position")[:1]))
    return rows.filter(kind="player", status__in=FALLEN)


def memorial(member: Membership) -> list[FallenView]:
    """The latest loss first."""
    rows = sorted(_fallen(member), key=lambda row: -(row[-1] or 0))
    ends = Entry.objects.filter(position__in=[row[-1] for row in rows if row[-1]])
    told = {end.position: _end(end) for end in ends.only("lines", "session", "minute")}
    return [
        {**summary, "end": told.get(row[-1])}
        for row, summary in zip(rows, summaries(member, rows), strict=True)
    ]


def _end(entry: Entry) -> EndView:
    seen = (line["text"] for line in entry.lines if line["audience"] == "table")
    return {"text": " ".join(seen).strip(), "session": entry.session, "minute": entry.minute}
