"""What a GM has prepared outside the case files. There is little enough to read it all through."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.urls import reverse

from campaign.listings import listings_for
from campaign.models import Membership
from campaign.prepared import prepared
from campaign.words import Hit, Query, matches, snippet
from casefiles.text.links import unlinked


class Prep(NamedTuple):
    id: str
    title: str
    text: str
    page: str
    page_ids: tuple[str, ...]


@prepared
def _sessions(member: Membership) -> QuerySet[Any, Any]:
    noted = member.campaign.sessions.exclude(prep="").order_by("-created_at")
    return noted.values_list("pk", "number", "title", "prep")


@prepared
def _tables(member: Membership) -> QuerySet[Any, Any]:
    return member.campaign.tables.order_by("created_at").values_list("pk", "name", "document")


def _everything(gm: Membership) -> Iterator[Prep]:
    for pk, number, title, notes in _sessions(gm):
        name = title or (f"Session {number}" if number else "A planned session")
        yield Prep(pk, name, notes, "session", (pk,))
    for pk, name, table in _tables(gm):
        rows = " · ".join(row["text"] for row in table["rows"])
        yield Prep(pk, name, rows, "table", (gm.campaign_id, pk))
    for key, listing in listings_for(gm).items():
        text = " · ".join(filter(None, (listing.summary(), *listing.small_print())))
        yield Prep(key, listing.name, text, "library", (gm.campaign_id,))


def search_prep(member: Membership, query: Query, offset: int, limit: int) -> list[Hit]:
    """Sessions' notes, random tables and the library. To a player there are none."""
    prep = _everything(member) if member.is_gm else ()
    found = [each for each in prep if matches(query, f"{each.title} {each.text}")]
    return [
        {
            "type": "prep",
            "id": each.id,
            "title": each.title,
            "snippet": snippet(query, [unlinked(each.text)]),
            "url": reverse(each.page, args=each.page_ids),
        }
        for each in found[offset : offset + limit]
    ]
