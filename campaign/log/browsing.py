"""A page of the log, from a cursor and through filters."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from campaign.log.reading import EntryView, entries_for, entry_view, from_an_end, position_of
from campaign.models import Entry, Membership
from rules.inputs import Input

MOST = 200

Key = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{0,40}$")]


class LogFilter(Input):
    after: str = Field("", description="Only entries newer than the one with this id.")
    before: str = Field("", description="Only entries older than the one with this id.")
    at: str = Field("", description="Only the entry with this id, and older ones.")
    order: Literal["oldest", "newest"] = Field("oldest", description="Which come first.")
    limit: int = Field(MOST, ge=1, le=MOST)
    character: Key = Field("", description="Only entries about the character with this id.")
    session: Key = Field("", description="Only entries of a session, by its number or its id.")
    action: Key = Field("", description="Only entries of this action, such as `roll`.")

    @property
    def is_narrowed(self) -> bool:
        return any((self.after, self.before, self.at, self.character, self.session, self.action))


class LogPage(NamedTuple):
    entries: list[EntryView]
    last_id: str | None
    """Where to go on from, if there are more."""


def browse(member: Membership, wanted: LogFilter) -> LogPage:
    found = (
        _found(member, wanted)
        if wanted.is_narrowed
        else from_an_end(member, wanted.order == "newest", wanted.limit + 1)
    )
    views = [entry_view(entry, member) for entry in found[: wanted.limit]]
    return LogPage(views, views[-1]["id"] if found[wanted.limit :] else None)


def _found(member: Membership, wanted: LogFilter) -> list[Entry]:
    cursors = {"gt": wanted.after, "lt": wanted.before, "lte": wanted.at}
    bounds = {f"position__{op}": position_of(at, member) for op, at in cursors.items() if at}
    filters = {"subject_id": wanted.character, "action": wanted.action}
    entries = entries_for(member).filter(**bounds, **{k: v for k, v in filters.items() if v})
    if wanted.session:
        entries = entries.filter(session=_session_number(member, wanted.session))
    ordered = entries.order_by("position" if wanted.order == "oldest" else "-position")
    return list(ordered[: wanted.limit + 1])


def _session_number(member: Membership, named: str) -> int:
    """0 is the number of none."""
    if named.isdigit() and len(named) < 9:
        return int(named)
    return member.campaign.sessions.filter(pk=named).values_list("number", flat=True).first() or 0
