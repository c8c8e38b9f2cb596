"""The log as Discord messages, through the same rule that decides what a member reads."""

from collections.abc import Iterator
from datetime import datetime
from textwrap import wrap
from typing import NamedTuple

from django.db.models import QuerySet

from campaign.log.reading import EntryView, entries_for, entry_view
from campaign.models import Entry, Membership, Role, Webhook
from campaign.webhooks.discord import LONGEST_MESSAGE, escaped, length

MOST_ENTRIES = 50
# Escaping can double a piece, and so can characters beyond UTF-16's first plane.
PIECE = LONGEST_MESSAGE // 2 - 50


class Message(NamedTuple):
    content: str
    through: int
    pieces_sent: int


def _listener(webhook: Webhook) -> Membership:
    """To the table's channel goes what a player with no character would read."""
    role = Role.GM if webhook.audience == "gm" else Role.PLAYER
    return Membership(campaign_id=webhook.campaign_id, role=role)


def unsent(webhook: Webhook) -> QuerySet[Entry]:
    return entries_for(_listener(webhook)).filter(position__gt=webhook.through).order_by("position")


def next_message(webhook: Webhook) -> Message | None:
    """As much as fits. A burst of entries is one message, which keeps within Discord's rates."""
    message, listener = None, _listener(webhook)
    through, skipped = webhook.through, webhook.pieces_sent
    for entry in unsent(webhook)[:MOST_ENTRIES]:
        pieces = list(_pieces(entry_view(entry, listener)))
        for count, piece in enumerate(pieces[skipped:], skipped + 1):
            content = f"{message.content}\n{piece}" if message else piece
            if length(content) > LONGEST_MESSAGE:
                return message
            is_last = count == len(pieces)
            message = Message(content, *((entry.position, 0) if is_last else (through, count)))
        through, skipped = entry.position, 0
    return message


def _pieces(entry: EntryView) -> Iterator[str]:
    text = " ".join([entry["text"], *(note["text"] for note in entry["notes"])])
    *whole, last = map(escaped, wrap(text, PIECE, break_on_hyphens=False))
    yield from whole
    if starts_at := entry["result"].get("starts_at"):
        # Discord shows this in each reader's own zone.
        moment = int(datetime.fromisoformat(starts_at).timestamp())
        last += f" <t:{moment}:F> (<t:{moment}:R>)"
    yield last
