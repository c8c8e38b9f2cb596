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
    lately = (entries or recent(member, LOOKED_AT))[:LOOKED_AT]
    return {"news": [entry for entry in reversed(lately) if _is_news(entry, member)]}


def _is_news(entry: EntryView, member: Membership) -> bool:
    """A whisper to them, or something that happened to their character without their doing."""
    is_whisper = entry["audience"] == "owner" and entry["character"] is None
    is_theirs = is_whisper or entry["character"] in member.character_ids
    return is_theirs and entry["actor"] != member.user.username and not entry["undone"]
