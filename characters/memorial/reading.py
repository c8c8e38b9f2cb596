"""The player characters who are dead or lost, and what the table saw of their end."""

from django.db.models import OuterRef, Q, Subquery
from typing_extensions import TypedDict

from campaign.models import Entry, Membership
from characters.access import cast_for
from characters.summaries import SummaryView, summary_view

FALLEN = ("dead", "lost")


class EndView(TypedDict):
    text: str
    session: int | None
    minute: int


class FallenView(SummaryView):
    end: EndView | None


def memorial(member: Membership) -> list[FallenView]:
    """The latest loss first."""
    # Both databases write JSON out like this, and SQLite cannot look inside a list.
    fell = Q(lines__icontains='"dead": true') | Q(lines__icontains='"down": true')
    ends = Entry.objects.filter(fell, subject_id=OuterRef("pk"), audience="table", undo=None)
    fallen = cast_for(member).filter(kind="player", status__in=FALLEN)
    dated = fallen.annotate(end=Subquery(ends.order_by("-position").values("position")[:1]))
    characters = sorted(dated, key=lambda character: -(character.end or 0))
    entries = Entry.objects.defer("changes").in_bulk([each.end for each in characters if each.end])
    return [{**summary_view(each), "end": _end(entries.get(each.end))} for each in characters]


def _end(entry: Entry | None) -> EndView | None:
    if entry is None:
        return None
    seen = (line["text"] for line in entry.lines if line["audience"] == "table")
    return {"text": " ".join(seen).strip(), "session": entry.session, "minute": entry.minute}
