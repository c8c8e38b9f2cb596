from typing import Annotated

from django.shortcuts import get_object_or_404
from pydantic import Field

from campaign.models import Campaign, Entry, User
from characters.table import Table, gm_table
from rules.fields import OneOf, Title
from rules.inputs import Input, Payload
from rules.outcomes import to_table
from rules.problems import Refusal
from sessions.free_xp.commands import grant_due_awards, spread_for_everyone
from sessions.models import Session


class Start(Input):
    spread: bool = Field(False, description="Spread unplaced free XP, rather than forfeit it.")


def _planned(campaign: Campaign) -> dict[str, str]:
    return dict(campaign.sessions.filter(started_at=None).values_list("pk", "title"))


class StartNow(Start):
    planned: Annotated[str, OneOf("planned session", _planned)] | None = None
    title: Title = Field("", title="Title (optional)")


def start_session(user: User, session_id: str, payload: Payload) -> None:
    with gm_table(user, sessions=session_id) as table:
        session = get_object_or_404(table.campaign.sessions, pk=session_id)
        begin(table, session, payload.read(Start))


def start_now(user: User, campaign_id: str, payload: Payload) -> Entry:
    with gm_table(user, pk=campaign_id) as table:
        start = payload.read(StartNow, table.campaign)
        planned = table.campaign.sessions.filter(pk=start.planned).first()
        session = planned or Session(campaign=table.campaign, created_at=table.now)
        session.title = start.title or session.title
        return begin(table, session, start)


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
