"""The player characters who are dead or lost, and what the table saw of their end."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import takewhile
from operator import or_
from typing import Any

from django.db.models import OuterRef, Q, QuerySet, Subquery
from typing_extensions import TypedDict

from campaign.models import Entry, Membership
from campaign.prepared import Varying, padded, prepared
from campaign.web.paging import Whole, cut_to_size
from characters.memorial.taken import taken_over
from characters.models import Character
from characters.summaries import SummaryView, summaries, summary_rows

FALLEN = ("dead", "lost")


class EndView(TypedDict):
    text: str
    session: int | None
    minute: int


class FallenView(SummaryView):
    end: EndView | None


def _ends(member: Membership) -> QuerySet[Entry]:
    """Latest first."""
    # Both databases write JSON out like this, and SQLite cannot look inside a list.
    fell = reduce(or_, (Q(changes__icontains=f'"after": "{each}"') for each in FALLEN))
    ends = Entry.objects.filter(fell, changes__icontains='["status"]').standing()
    return ends.filter(campaign=member.campaign_id, audience="table").order_by("-position")


@prepared
def _fallen(member: Membership) -> QuerySet[Character, Any]:
    end = _ends(member).filter(subject_id=OuterRef("pk"))
    rows = summary_rows(member, Subquery(end.values("position")[:1]))
    return rows.filter(kind="player", status__in=FALLEN)


def _lost_to_the_gm(member: Membership) -> Iterator[tuple[SummaryView, int | None]]:
    """As they were when they were lost, whatever has become of the NPC."""
    if not (taken := taken_over(member.campaign)):
        return
    players = dict(member.campaign.members.values_list("pk", "user__username"))
    ends: dict[str, int] = {}
    for pk, at in _ends(member).filter(subject_id__in=taken).values_list("subject_id", "position"):
        if at < taken[pk].position:
            ends.setdefault(pk, at)
    for summary in summaries(member, summary_rows(member).filter(pk__in=taken)):
        player = players.get(taken[summary["id"]].player_id or "")
        yield {**summary, "status": "lost", "player": player}, ends.get(summary["id"])


@prepared
def _told(positions: list[Varying]) -> QuerySet[Entry, Any]:
    entries = Entry.objects.filter(position__in=positions)
    return entries.values_list("position", "lines", "session", "minute")


def memorial(member: Membership, wanted: Whole) -> tuple[list[FallenView], int | None]:
    """The latest loss first, and the offset at which there are more."""
    rows = _fallen(member)
    fallen = [*zip(summaries(member, rows), (row[-1] for row in rows), strict=True)]
    fallen = sorted([*fallen, *_lost_to_the_gm(member)], key=lambda pair: -(pair[1] or 0))
    shown, more = cut_to_size(fallen[wanted.offset :], wanted.offset, wanted.limit)
    positions = padded([Varying(position) for _, position in shown if position])
    ends = {position: _end(*rest) for position, *rest in _told(positions)}
    views: list[FallenView] = [{**summary, "end": ends.get(at)} for summary, at in shown]
    return views, more


def _end(lines: list[dict[str, Any]], session: int | None, minute: int) -> EndView:
    seen = [line["text"] for line in lines if line["audience"] == "table" and line["text"]]
    return {"text": _run_together(seen), "session": session, "minute": minute}


def _run_together(sentences: Sequence[str]) -> str:
    """Sentences that open with the same name become one, which says it once."""
    worded = [sentence.split(" ") for sentence in sentences]
    shared = len(list(takewhile(lambda words: len(set(words)) == 1, zip(*worded, strict=False))))
    if len(sentences) < 2 or not shared:
        return " ".join(sentences)
    *earlier, last = sentences[0], *(" ".join(words[shared:]) for words in worded[1:])
    return ", ".join([*(clause.removesuffix(".") for clause in earlier), f"and {last}"])
