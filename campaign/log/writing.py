from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django.utils import timezone
from typing_extensions import TypedDict

from campaign.live.fanout import announce
from campaign.models import Campaign, Entry, User
from rules.outcomes import Audience, Flag, Line

WIDEST_FIRST: tuple[Audience, ...] = ("table", "owner", "gm")


class Change(TypedDict):
    subject: str
    path: list[str]
    before: Any
    after: Any


def changes_between(subject: str, before: Any, after: Any, *path: str) -> Iterator[Change]:
    """Each value that differs between two JSON documents. An absent one counts as null."""
    if before == after:
        return
    if isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            yield from changes_between(subject, before.get(key), after.get(key), *path, key)
    else:
        yield {"subject": subject, "path": list(path), "before": before, "after": after}


def append(
    campaign: Campaign,
    actor: User | None,
    action: str,
    lines: Sequence[Line],
    *,
    minute: int | None = None,
    subject_id: str = "",
    cause: Entry | None = None,
    flags: Iterable[Flag] = (),
    changes: Iterable[Change] = (),
) -> Entry:
    """Add to the log. The caller holds the campaign's lock."""
    addressed = {line.audience for line in lines if line.text}
    entry = Entry.objects.create(
        campaign=campaign,
        minute=campaign.minute_at(timezone.now()) if minute is None else minute,
        session=campaign.live_session,
        actor=actor.username if actor else "",
        action=action,
        subject_id=subject_id,
        cause_id=cause.id if cause else "",
        audience=min(addressed, key=WIDEST_FIRST.index, default="gm"),
        lines=[
            {"audience": line.audience, "text": line.text, "result": line.result} for line in lines
        ],
        flags=list(flags),
        changes=list(changes),
    )
    announce(campaign.pk)
    return entry
