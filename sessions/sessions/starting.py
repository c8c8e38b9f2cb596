from datetime import UTC, datetime
from typing import Annotated

from django.shortcuts import get_object_or_404
from pydantic import AfterValidator, Field

from campaign.models import Entry, User
from characters.table import Table, gm_table
from rules.fields import Title, complaint
from rules.inputs import Input, Payload
from rules.outcomes import to_table
from rules.problems import Refusal
from sessions.free_xp.commands import grant_due_awards, spread_for_everyone
from sessions.models import Session


def _in_a_zone(moment: datetime) -> datetime:
    if moment.tzinfo is None:
        raise complaint("Give the time with its zone, as in 2027-01-08T19:30:00+01:00.")
    if not 1970 < moment.year < 3000:
        raise complaint("Give a date between the years 1971 and 2999.")
    return moment.astimezone(UTC)


class Plan(Input):
    title: Title = ""
    starts_at: Annotated[datetime, AfterValidator(_in_a_zone)] | None = None


class Start(Input):
    spread: bool = Field(False, description="Spread unplaced free XP, rather than forfeit it.")


class StartNow(Start):
    title: Title = Field("", title="Title (optional)")


def plan_session(user: User, campaign_id: str, payload: Payload) -> Session:
    with gm_table(user, pk=campaign_id) as table:
        return table.campaign.sessions.create(**dict(payload.read(Plan)))


def start_session(user: User, session_id: str, payload: Payload) -> Session:
    with gm_table(user, sessions=session_id) as table:
        session = get_object_or_404(table.campaign.sessions, pk=session_id)
        begin(table, session, payload.read(Start))
        return session


def start_unplanned_session(user: User, campaign_id: str, payload: Payload) -> Entry:
    with gm_table(user, pk=campaign_id) as table:
        start = payload.read(StartNow)
        return begin(table, Session(campaign=table.campaign, title=start.title), start)


def begin(table: Table, session: Session, start: Start) -> Entry:
    if session.started_at:
        raise Refusal("already_started", f"{session} has already been started.")
    if live := table.campaign.live_session:
        raise Refusal("session_live", f"Session {live} is still live. End it first.")
    # The last session's awards may still be waiting for their task.
    grant_due_awards(table)
    if start.spread:
        spread_for_everyone(table)

    changes = session.update(number=table.campaign.sessions_ended + 1, started_at=table.now)
    table.change_clock(live_session=session.number, frozen=False)
    free_xp = table.game.free_xp
    return table.apply_to_all(
        "start_session",
        to_table(f"{session} begins.", session=session.pk),
        outcomes={c: free_xp.begin_session(c.sheet) for c in table.characters} if free_xp else {},
        each_as="forfeit",
        changes=changes,
    )
