"""Who is listening, and what each of them is owed."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.db import close_old_connections
from django.db.models import OuterRef, QuerySet, Subquery
from pydantic_core import to_json

from campaign.log.reading import entry_view, may_read, readable_entries
from campaign.models import ApiToken, Entry, Membership, SignIn
from campaign.prepared import Varying, padded, prepared

logger = logging.getLogger(__name__)

BATCH = 200
NUDGE = b"data: changed\n\n"


@dataclass(eq=False, kw_only=True)
class Listener:
    campaign_id: str
    member_id: str
    user_id: str
    credential: str
    """The id of the API token, or the key of the browser's session."""
    password: str
    """Its hash when the stream opened. Changing a password ends other sessions' streams too."""
    position: int
    nudges: int | None
    """How many nudges its page has had. A program gets none."""
    outbox: asyncio.Queue[bytes | None] = field(default_factory=asyncio.Queue)


class Delivery(NamedTuple):
    listener: Listener
    events: bytes | None
    """None ends the stream."""
    position: int = 0
    more: bool = False
    nudges: int | None = None


def deliveries(listeners: Collection[Listener]) -> list[Delivery]:
    """Check again who each listener is, and fetch what they have not yet had."""
    try:
        return _deliveries(listeners)
    finally:
        close_old_connections()


@prepared
def _members(ids: list[str]) -> QuerySet[Any]:
    newest = Entry.objects.filter(campaign=OuterRef("campaign")).order_by("-position")
    members = Membership.objects.filter(pk__in=ids).select_related("user").order_by()
    needed = members.only("campaign", "role", "character_ids", "nudges", "user__password")
    return needed.annotate(newest=Subquery(newest.values("position")[:1]))


@prepared
def _valid_credentials(credentials: list[str]) -> QuerySet[Any, str]:
    tokens = ApiToken.objects.filter(pk__in=credentials).values_list("pk", flat=True)
    sign_ins = SignIn.objects.filter(pk__in=credentials).values_list("pk", flat=True)
    return tokens.union(sign_ins, all=True)


@prepared
def _unseen(campaign_id: str, position: int) -> QuerySet[Entry]:
    unseen = readable_entries().filter(campaign=campaign_id, position__gt=position)
    return unseen.order_by("position")[:BATCH]


def _deliveries(listeners: Collection[Listener]) -> list[Delivery]:
    members = {m.pk: m for m in _members(padded([each.member_id for each in listeners]))}
    valid = set(_valid_credentials(padded([each.credential for each in listeners])))

    owed = []
    behind: dict[tuple[str, int], list[Listener]] = defaultdict(list)
    for listener in listeners:
        member = members.get(listener.member_id)
        if (
            not member
            or member.user.password != listener.password
            or listener.credential not in valid
        ):
            owed.append(Delivery(listener, None))
            continue
        if listener.nudges not in (None, member.nudges):
            owed.append(Delivery(listener, NUDGE, listener.position, nudges=member.nudges))
        if (member.newest or 0) > listener.position:
            behind[listener.campaign_id, listener.position].append(listener)

    for (campaign_id, position), together in behind.items():
        try:
            owed += _next_batch(campaign_id, position, together, members)
        except Exception:
            # One bad row must not hold up every other campaign's screens.
            logger.exception("New entries of campaign %s could not be read.", campaign_id)
    return owed


def _next_batch(
    campaign_id: str, position: int, listeners: list[Listener], members: Mapping[str, Membership]
) -> Iterator[Delivery]:
    entries = _unseen(campaign_id, Varying(position))
    for listener in listeners if entries else ():
        events = _events(entries, members[listener.member_id])
        yield Delivery(listener, events, entries[-1].position, len(entries) == BATCH)


def _events(entries: list[Entry], member: Membership) -> bytes:
    return b"".join(
        b"id: %s\ndata: %s\n\n" % (entry.id.encode(), to_json(entry_view(entry, member)))
        for entry in entries
        if may_read(entry, member)
    )
