from typing import Any

from django.db.models import QuerySet
from django.urls import reverse

from campaign.models import Membership
from campaign.prepared import prepared
from campaign.words import Hit, Query, snippet
from casefiles.access import Reader
from casefiles.models import CaseFile, PlainText, Term

Range = tuple[bytes, bytes]


@prepared
def _holding(
    member: Membership, in_title: bool, ranges: list[Range], limit: int
) -> QuerySet[CaseFile, Any]:
    files = Reader(member).holding(Term.Kind.TITLE_WORD if in_title else Term.Kind.WORD, ranges)
    return files.values_list("pk", flat=True)[:limit]


def search_files(member: Membership, query: Query, offset: int, limit: int) -> list[Hit]:
    """Those found by title come first."""
    ranges, end = [wanted.keys for wanted in query], offset + limit
    ids = _holding(member, True, ranges, end)
    if len(ids) < end:
        ids = list(dict.fromkeys(ids + _holding(member, False, ranges, end * 2)))
    reader, shown = Reader(member), ids[offset:end]
    # Levels rise, so the last that is kept for a file is the fullest that may be read.
    texts = {
        pk: (title, text)
        for pk, title, author, level, text in _texts(shown)
        if level <= reader.level_in(author)
    }
    return [
        {
            "type": "file",
            "id": pk,
            "title": texts[pk][0],
            "snippet": snippet(query, [texts[pk][1]]),
            "url": reverse("file", args=[pk]),
        }
        for pk in shown
        if pk in texts
    ]


@prepared
def _texts(ids: list[str]) -> QuerySet[PlainText, Any]:
    texts = PlainText.objects.filter(file__in=ids).order_by("level")
    return texts.values_list("file", "file__title", "file__author", "level", "text")
