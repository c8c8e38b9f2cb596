from collections.abc import Iterable, Sequence
from typing import Any

from django.utils import timezone

from campaign.background import hand_off
from campaign.live.fanout import announce
from campaign.models import Campaign, Entry, User
from campaign.tasks import post_to_discord
from rules.changes import Change
from rules.outcomes import Audience, Flag, Line

WIDEST_FIRST: tuple[Audience, ...] = ("table", "owner", "gm")


def stored_lines(lines: Iterable[Line]) -> list[dict[str, Any]]:
    return [{"audience": line.audience, "text": line.text, "result": line.result} for line in lines]


def composed(
    campaign: Campaign,
    actor: User | None,
    action: str,
    lines: Sequence[Line],
    *,
    minute: int | None = None,
    cause: Entry | None = None,
    flags: Iterable[Flag] = (),
    changes: Iterable[Change] = (),
    **columns: object,
) -> Entry:
    """An entry that is not yet in the log."""
    addressed = {line.audience for line in lines if line.text}
    return Entry(
        campaign=campaign,
        minute=campaign.minute_at(timezone.now()) if minute is None else minute,
        session=campaign.live_session,
        actor=actor.username if actor else "",
        action=action,
        cause_id=cause.id if cause else "",
        audience=min(addressed, key=WIDEST_FIRST.index, default="gm"),
        lines=stored_lines(lines),
        flags=list(flags),
        changes=list(changes),
        **columns,
    )


def append_all(campaign: Campaign, entries: Sequence[Entry]) -> None:
    """Add to the log. The caller holds the campaign's lock."""
    Entry.objects.bulk_create(entries)
    announce(campaign.pk)
    if campaign.has_webhooks:
        hand_off(post_to_discord.delay, campaign.pk)


def append(
    campaign: Campaign, actor: User | None, action: str, lines: Sequence[Line], **details: Any
) -> Entry:
    entry = composed(campaign, actor, action, lines, **details)
    append_all(campaign, [entry])
    return entry
