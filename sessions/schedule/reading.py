"""The one place that decides what a member sees of a session."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NotRequired

from django.db.models import Exists, F, OuterRef, QuerySet
from django.http import Http404
from django.utils import timezone
from typing_extensions import TypedDict

from campaign.access import member_where
from campaign.models import Membership, User
from casefiles.access import Reader
from sessions.models import Attendance, Session

NEAR = timedelta(hours=12)


class AnswerView(TypedDict):
    username: str
    answer: str


class SessionView(TypedDict):
    id: str
    campaign: str
    number: int | None
    title: str
    status: str
    starts_at: datetime | None
    started_at: datetime | None
    ended_at: datetime | None
    minutes: int
    place: str
    answers: list[AnswerView]
    my_answer: str | None
    recap: str | None
    prep: NotRequired[str]


def sessions_for(member: Membership) -> QuerySet[Session]:
    may_read_recap = Exists(Reader(member).files.filter(pk=OuterRef("recap")))
    return member.campaign.sessions.annotate(may_read_recap=may_read_recap)


def planned_sessions(member: Membership) -> QuerySet[Session]:
    """The soonest first."""
    planned = sessions_for(member).filter(started_at=None)
    return planned.order_by(F("starts_at").asc(nulls_last=True), "created_at")


def is_near(session: Session) -> bool:
    return session.starts_at is not None and abs(session.starts_at - timezone.now()) < NEAR


def session_views(sessions: Sequence[Session], member: Membership) -> list[SessionView]:
    """They must come from `sessions_for`."""
    answers: dict[str, list[AnswerView]] = defaultdict(list)
    given = Attendance.objects.filter(session__in=sessions).order_by("member__created_at")
    for pk, username, answer in given.values_list("session", "member__user__username", "answer"):
        answers[pk].append({"username": username, "answer": answer})
    return [_view(session, answers[session.pk], member) for session in sessions]


def _view(session: Session, answers: list[AnswerView], member: Membership) -> SessionView:
    view: SessionView = {
        "id": session.pk,
        "campaign": session.campaign_id,
        "number": session.number,
        "title": session.title,
        "status": session.status,
        "starts_at": session.starts_at,
        "started_at": session.started_at,
        "ended_at": session.ended_at,
        "minutes": session.minutes,
        "place": session.place,
        "answers": answers,
        "my_answer": next((a["answer"] for a in answers if a["username"] == str(member)), None),
        "recap": session.recap_id if vars(session)["may_read_recap"] else None,
    }
    if member.is_gm:
        view["prep"] = session.prep
    return view


def session_for(user: User, session_id: str) -> tuple[SessionView, Membership]:
    member = member_where(user, sessions=session_id)
    for view in session_views(list(sessions_for(member).filter(pk=session_id)), member):
        return view, member
    raise Http404
