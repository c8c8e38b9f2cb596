"""The one place that decides what a member sees of a session."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any, Literal, NotRequired

from django.db.models import F, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone
from typing_extensions import TypedDict

from campaign.access import member_where
from campaign.models import Membership, User
from campaign.prepared import found, prepared
from campaign.web.paging import Whole, sliced
from casefiles.access import Reader
from sessions.models import Attendance, Session, status_of

FEW = 40
SHOWN = (
    *("pk", "number", "title", "starts_at", "started_at", "ended_at"),
    *("minutes", "place", "prep", "readable_recap"),
)
UNSHOWN = ("created_at", "planned_at", "reminded_at")
NEAR = timedelta(hours=12)
WITH_STATUS = {
    "": Q(),
    "planned": Q(number=None),
    "live": Q(number__isnull=False, ended_at=None),
    "ended": Q(ended_at__isnull=False),
}


class SessionPage(Whole):
    status: Literal["planned", "live", "ended"] | None = None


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


def sessions_for(member: Membership) -> QuerySet[Any]:
    # Given `Exists`, Postgres would go through all the campaign's files.
    recap = Subquery(Reader(member).files.filter(pk=OuterRef("recap")).values("pk"))
    return member.campaign.sessions.annotate(readable_recap=recap).defer(*UNSHOWN)


@prepared
def planned_sessions(member: Membership) -> QuerySet[Session]:
    """The soonest first."""
    planned = sessions_for(member).filter(number=None)
    return planned.order_by(F("starts_at").asc(nulls_last=True), "created_at")


def is_near(session: Session) -> bool:
    return session.starts_at is not None and abs(session.starts_at - timezone.now()) < NEAR


@prepared
def _answers(campaign_id: str, sessions: list[str]) -> QuerySet[Attendance, Any]:
    """With more than a few sessions, those of the whole campaign."""
    wanted = Q(session__campaign=campaign_id) if sessions[FEW:] else Q(session__in=sessions)
    given = Attendance.objects.filter(wanted).order_by("member__created_at")
    return given.values_list("session", "member__user__username", "answer")


@prepared
def played_sessions(member: Membership, start: int, end: int) -> QuerySet[Session]:
    """The latest first."""
    known: QuerySet[Session] = sessions_for(member).annotate(recap_audience=F("recap__audience"))
    return known.filter(number__isnull=False).order_by("-number")[start:end]


@prepared
def _one_session(member: Membership, session_id: str) -> QuerySet[Session]:
    return sessions_for(member).filter(pk=session_id)


def listed(member: Membership, wanted: SessionPage) -> tuple[list[SessionView], int | None]:
    """Years of sessions come whole, so they are not made into models."""
    sessions = sessions_for(member).filter(WITH_STATUS[wanted.status or ""])
    rows = sessions.order_by("created_at", "pk").values_list(*SHOWN, named=True)
    found = sliced(rows, wanted.offset, wanted.limit)
    return session_views(found.rows, member), found.next_offset


def session_views(sessions: Sequence[Any], member: Membership) -> list[SessionView]:
    """They must come from `sessions_for`, as models or as rows of what is `SHOWN`."""
    answers: dict[str, list[AnswerView]] = defaultdict(list)
    for pk, username, answer in _answers(member.campaign_id, [s.pk for s in sessions[: FEW + 1]]):
        answers[pk].append({"username": username, "answer": answer})
    return [_view(session, answers[session.pk], member) for session in sessions]


def _view(session: Any, answers: list[AnswerView], member: Membership) -> SessionView:
    view: SessionView = {
        "id": session.pk,
        "campaign": member.campaign_id,
        "number": session.number,
        "title": session.title,
        "status": status_of(session.started_at, session.ended_at),
        "starts_at": session.starts_at,
        "started_at": session.started_at,
        "ended_at": session.ended_at,
        "minutes": session.minutes,
        "place": session.place,
        "answers": answers,
        "my_answer": next((a["answer"] for a in answers if a["username"] == str(member)), None),
        "recap": session.readable_recap,
    }
    if member.is_gm:
        view["prep"] = session.prep
    return view


def session_for(user: User, session_id: str) -> tuple[SessionView, Membership]:
    member = member_where(user, sessions=session_id)
    return found(session_views(_one_session(member, session_id), member)), member
