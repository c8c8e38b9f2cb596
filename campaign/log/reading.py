"""The one place that decides what a member sees of the log."""

from datetime import datetime
from typing import Any, NotRequired

from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.http import Http404
from typing_extensions import TypedDict

from campaign.models import Entry, Membership
from campaign.models.ids import ID_LENGTH
from campaign.prepared import prepared
from rules.outcomes import Audience, Flag

RECENT = 30


class NoteView(TypedDict):
    audience: Audience
    text: str


class EntryView(TypedDict):
    id: str
    action: str
    text: str
    audience: Audience
    notes: list[NoteView]
    result: dict[str, Any]
    flags: list[Flag]
    character: str | None
    actor: str | None
    session: int | None
    minute: int
    created_at: datetime
    undoes: str | None
    undone: bool
    undoable: NotRequired[bool]


def readable_entries() -> QuerySet[Entry]:
    """Entries with all that `entry_view` needs, and no more."""
    # Given a join, SQLite can choose to index the whole site's log for each page of it, and given
    # `Exists`, Postgres to hash it.
    undo = Subquery(Entry.objects.filter(undoes=OuterRef("id")).values("position"))
    return Entry.objects.defer("changes").annotate(undone_at=undo)


def entries_for(member: Membership) -> QuerySet[Entry]:
    entries = readable_entries().filter(campaign=member.campaign_id)
    if member.is_gm:
        return entries
    owns = (
        Q(subject_id__in=member.character_ids) | Q(sender_id=member.pk) | Q(recipient_id=member.pk)
    )
    return entries.filter(Q(audience="table") | (Q(audience="owner") & owns))


def owners_of(entry: Entry) -> set[str]:
    """The ids of the character and the members whose private entry it is."""
    return {entry.subject_id, entry.sender_id, entry.recipient_id} - {""}


def _audiences(entry: Entry, member: Membership) -> tuple[Audience, ...]:
    if member.is_gm:
        return ("table", "owner", "gm")
    owns = not owners_of(entry).isdisjoint((member.pk, *member.character_ids))
    return ("table", "owner") if owns else ("table",)


def may_read(entry: Entry, member: Membership) -> bool:
    return entry.audience in _audiences(entry, member)


def entry_view(entry: Entry, member: Membership) -> EntryView:
    audiences = _audiences(entry, member)
    lines = [line for line in entry.lines if line["audience"] in audiences]
    first, *rest = (line for line in lines if line["text"])
    # An entry that has only just been written has no annotations, and has not been undone.
    undone = getattr(entry, "undone_at", None) is not None
    view: EntryView = {
        "id": entry.id,
        "action": entry.action,
        "text": first["text"],
        "audience": first["audience"],
        "notes": [{"audience": line["audience"], "text": line["text"]} for line in rest],
        "result": {key: value for line in lines for key, value in line["result"].items()},
        "flags": entry.flags,
        "character": entry.subject_id or None,
        "actor": entry.actor or None,
        "session": entry.session,
        "minute": entry.minute,
        "created_at": entry.created_at,
        "undoes": entry.undoes_id,
        "undone": undone,
    }
    if member.is_gm:
        view["undoable"] = entry.undoable and not undone and bool(entry.actor)
    return view


def position_of(entry_id: str, member: Membership) -> int:
    """Where an entry stands, for paging from it. One that the member may not read is absent."""
    if len(entry_id) == ID_LENGTH and entry_id.isalnum():
        for position in entries_for(member).filter(id=entry_id).values_list("position", flat=True):
            return position
    raise Http404


@prepared
def from_an_end(member: Membership, newest: bool, limit: int) -> QuerySet[Entry]:
    return entries_for(member).order_by("-position" if newest else "position")[:limit]


def recent(member: Membership, limit: int = RECENT) -> list[EntryView]:
    """Newest first."""
    return [entry_view(entry, member) for entry in from_an_end(member, True, limit)]
