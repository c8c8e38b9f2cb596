from datetime import datetime

from django.shortcuts import get_object_or_404
from rest_framework.response import Response
from typing_extensions import TypedDict

from campaign.access import member_of
from campaign.web.api import ApiRequest, Endpoint, Page, page
from campaign.web.schema import documented
from sessions.models import Session
from sessions.sessions import ending, starting


class SessionView(TypedDict):
    id: str
    campaign: str
    number: int | None
    title: str
    status: str
    starts_at: datetime | None
    started_at: datetime | None
    ended_at: datetime | None


def session_view(session: Session) -> SessionView:
    return {
        "id": session.pk,
        "campaign": session.campaign_id,
        "number": session.number,
        "title": session.title,
        "status": session.status,
        "starts_at": session.starts_at,
        "started_at": session.started_at,
        "ended_at": session.ended_at,
    }


class Sessions(Endpoint):
    @documented(Page[SessionView])
    def get(self, request: ApiRequest, campaign_id: str) -> Response:
        """Every session: planned, live and ended."""
        return page(map(session_view, member_of(request.user, campaign_id).campaign.sessions.all()))

    @documented(SessionView, body=starting.Plan, status=201)
    def post(self, request: ApiRequest, campaign_id: str) -> Response:
        """Plan a session."""
        session = starting.plan_session(request.user, campaign_id, self.payload)
        return Response(session_view(session), status=201)


class SessionDetail(Endpoint):
    @documented(SessionView)
    def get(self, request: ApiRequest, session_id: str) -> Response:
        """One session."""
        session = get_object_or_404(Session, pk=session_id, campaign__members__user=request.user)
        return Response(session_view(session))


class StartSession(Endpoint):
    @documented(SessionView, body=starting.Start)
    def post(self, request: ApiRequest, session_id: str) -> Response:
        """Start a session. The clock stops, and unplaced free XP is forfeited or spread."""
        session = starting.start_session(request.user, session_id, self.payload)
        return Response(session_view(session))


class EndSession(Endpoint):
    @documented(SessionView, body=ending.End)
    def post(self, request: ApiRequest, session_id: str) -> Response:
        """End a session. A background task then makes the awards."""
        session, _ = ending.end_session(request.user, session_id, self.payload)
        return Response(session_view(session))
