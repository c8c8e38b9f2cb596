from django.urls import reverse

from campaign.models import Membership
from campaign.words import Hit, Query, matches, snippet
from characters.access import texts_for


def search_cast(member: Membership, query: Query, offset: int, limit: int) -> list[Hit]:
    """Those found by name come first. A cast is small enough to read through."""
    found = [each for each in texts_for(member) if matches(query, " ".join(each[1:]))]
    found.sort(key=lambda each: not matches(query, each[1]))
    return [
        {
            "type": "character",
            "id": pk,
            "title": name,
            "snippet": snippet(query, texts),
            "url": reverse("sheet", args=[pk]),
        }
        for pk, name, *texts in found[offset : offset + limit]
    ]
