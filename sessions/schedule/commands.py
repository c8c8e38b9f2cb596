from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any, Literal

from django.shortcuts import get_object_or_404
from django.utils import timezone
from pydantic import Field

from campaign.access import locked_member, require_gm
from campaign.live.nudges import nudge, nudge_gms
from campaign.log.writing import append
from campaign.models import Membership, User
from casefiles.files.bodies import Body
from characters.files.commands import fingerprint
from rules.fields import Remark, Title
from rules.inputs import Input, Payload
from rules.outcomes import to_table
from rules.phrases import MINUTES_A_DAY, sentence
from rules.problems import Refusal
from sessions.models import USUAL_MINUTES, Session
from sessions.schedule.times import Moment, Zone, in_utc

Coming = Literal["yes", "no", "maybe"]

MAX_PLANNED = 200
ON_THE_CALENDAR = ("title", "starts_at", "minutes", "place")
STILL_THE_SAME_NIGHT = timedelta(hours=6)


class Plan(Input):
    title: Title = ""
    starts_at: Moment | None = Field(None, title="When", description="With an offset, or a `zone`.")
    zone: Zone | None = Field(None, description="Such as Europe/Berlin.")
    minutes: int = Field(USUAL_MINUTES, ge=1, le=7 * MINUTES_A_DAY, title="Length in minutes")
    place: Remark = ""
    prep: Body = Field("", title="Prep notes", description="No player ever sees these.")

    @property
    def given(self) -> dict[str, Any]:
        given = self.model_dump(include={*ON_THE_CALENDAR, "prep"}, exclude_unset=True)
        return given | {"starts_at": in_utc(self.starts_at, self.zone)} if self.starts_at else given


class Replan(Plan):
    """Whatever is left out stays. Moving it by more than six hours clears the answers."""

    was: Title = Field("", description="The SHA-256 of the prep being replaced, to catch a clash.")


class Answering(Input):
    answer: Coming


@contextmanager
def locked_session(user: User, session_id: str) -> Iterator[tuple[Session, Membership]]:
    with locked_member(user, sessions=session_id) as member:
        yield get_object_or_404(member.campaign.sessions, pk=session_id), member


def plan_session(user: User, campaign_id: str, payload: Payload) -> Session:
    with locked_member(user, pk=campaign_id) as member:
        sessions, given = require_gm(member).campaign.sessions, payload.read(Plan).given
        if sessions.filter(started_at=None).count() >= MAX_PLANNED:
            raise Refusal("too_many", f"At most {MAX_PLANNED} sessions can be planned at once.")
        session = sessions.create(**given)
        _announce(member, session, "plan_session", "A session is planned")
        return session


def replan_session(user: User, session_id: str, payload: Payload) -> None:
    with locked_session(user, session_id) as (session, member):
        require_gm(member)
        plan = payload.read(Replan)
        changed = {f: value for f, value in plan.given.items() if value != getattr(session, f)}
        if "prep" in changed and plan.was not in ("", fingerprint(session.prep)):
            detail = "Someone changed these notes while you wrote. Copy your text, and reopen them."
            raise Refusal("stale", detail)
        old_start = session.starts_at
        for field, value in changed.items():
            setattr(session, field, value)
        if changed.keys() & set(ON_THE_CALENDAR):
            session.replans, session.planned_at = session.replans + 1, timezone.now()
            nudge(member.campaign_id, member.campaign.members.all())
        else:
            nudge_gms(member.campaign_id)
        session.save()
        if "starts_at" in changed and session.status == "planned":
            _announce(member, session, "move_session", "A session has a new time")
            start = session.starts_at
            if old_start and not (start and abs(start - old_start) <= STILL_THE_SAME_NIGHT):
                session.answers.all().delete()


def cancel_session(user: User, session_id: str) -> Membership:
    with locked_session(user, session_id) as (session, member):
        require_gm(member)
        _require_planned(session)
        _announce(member, session, "cancel_session", "A session is called off")
        session.delete()
        return member


def answer_session(user: User, session_id: str, payload: Payload) -> Coming:
    with locked_session(user, session_id) as (session, member):
        answer = payload.read(Answering).answer
        _require_planned(session)
        session.answers.update_or_create(member=member, defaults={"answer": answer})
        nudge(member.campaign_id, member.campaign.members.all())
        return answer


def _require_planned(session: Session) -> None:
    if session.status != "planned":
        raise Refusal("already_started", f"{session} has already been started.")


def _announce(gm: Membership, session: Session, action: str, news: str) -> None:
    """The time is in the result, so that each reader can be shown it in their own zone."""
    if session.starts_at:
        text = sentence(f"{news}: {session.title}" if session.title else news)
        line = to_table(text, session=session.pk, starts_at=session.starts_at.isoformat())
        append(gm.campaign, gm.user, action, [line])
    else:
        nudge(gm.campaign_id, gm.campaign.members.all())
