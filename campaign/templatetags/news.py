"""What a player's page points out to them as it happens."""

from collections.abc import Sequence
from typing import Any

from django import template

from campaign.log.reading import EntryView, recent
from campaign.models import Membership

register = template.Library()

LOOKED_AT = 15


@register.inclusion_tag("log/news.html")
def news(member: Membership, entries: Sequence[EntryView] = ()) -> dict[str, Any]:
    """`entries` spares a query, on a page that shows the log anyway."""
    told, inherited = [], set()
    for entry in (entries or recent(member, LOOKED_AT))[:LOOKED_AT]:
        if _is_news(entry, member) and entry["character"] not in inherited:
            told.append(entry)
        # What befell a character before it was theirs is history.
        if entry["action"] == "hand_over":
            inherited.add(entry["character"])
    return {"news": told[::-1]}


def _is_news(entry: EntryView, member: Membership) -> bool:
    """A whisper to them, or something that happened to their character without their doing."""
    is_whisper = entry["audience"] == "owner" and entry["character"] is None
    is_theirs = is_whisper or entry["character"] in member.character_ids
    return is_theirs and entry["actor"] != member.user.username and not entry["undone"]
