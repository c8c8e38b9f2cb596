"""Everyone in the campaign's story, in play or not."""

from typing import Any

from django.db.models import Case, QuerySet, When
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from campaign.access import member_of
from campaign.models import Membership
from campaign.prepared import prepared
from campaign.web.pages import PageRequest
from campaign.web.paging import Paged, Whole, cut_to_size
from campaign.web.posted import Posted
from characters.models import Character
from characters.summaries import SummaryView, summaries, summary_rows

PAGE_SIZE = 60
HIDDEN = "Hidden from the players"
HEADINGS = ("The party", "Drafts", "NPCs and creatures", HIDDEN, "Out of play")
HEADING = Case(
    When(hidden=True, then=3),
    When(status="active", kind="player", then=0),
    When(status="draft", then=1),
    When(status="active", then=2),
    default=4,
)


@prepared
def _in_order_made(member: Membership, start: int, end: int) -> QuerySet[Character, Any]:
    return summary_rows(member).order_by("created_at", "pk")[start:end]


@prepared
def _by_heading(member: Membership, start: int, end: int) -> QuerySet[Character, Any]:
    order = (HEADING, "created_at", "pk")
    # Sorting bare ids first leaves the sheets of other pages unread.
    ids = member.campaign.characters.visible_to(member).order_by(*order).values("pk")[start:end]
    return summary_rows(member, HEADING).filter(pk__in=ids).order_by(*order)


def listed(member: Membership, wanted: Whole) -> tuple[list[SummaryView], int | None]:
    found = _in_order_made(member, wanted.offset, wanted.offset + wanted.limit + 1)
    rows, more = cut_to_size(found, wanted.offset, wanted.limit)
    return summaries(member, rows), more


@require_GET
def cast(request: PageRequest, campaign_id: str) -> HttpResponse:
    member, start = member_of(request.user, campaign_id), Posted(request.GET).read(Paged).offset
    rows, more = cut_to_size(_by_heading(member, start, start + PAGE_SIZE + 1), start, PAGE_SIZE)
    groups: dict[str, list[SummaryView]] = {}
    for row, summary in zip(rows, summaries(member, rows), strict=True):
        groups.setdefault(HEADINGS[row[-1]], []).append(summary)
    context = {"member": member, "groups": groups, "hidden": HIDDEN, "more": more}
    return render(request, "characters/cast.html", context)
