from rest_framework.response import Response

from campaign.access import member_of
from campaign.accounts.api import LinkView
from campaign.web.api import ApiRequest, Endpoint, Page, page
from campaign.web.idempotency import holding_a_credential
from campaign.web.paging import next_url
from campaign.web.schema import documented
from sessions.schedule import calendars, commands
from sessions.schedule.reading import SessionPage, SessionView, listed, session_for


class Sessions(Endpoint):
    @documented(Page[SessionView], query=SessionPage)
    def get(self, request: ApiRequest, campaign_id: str) -> Response:
        """Sessions that are planned, live or ended, in the order in which they were made."""
        found, more = listed(member_of(request.user, campaign_id), self.query.read(SessionPage))
        return page(found, next_url(request, more))

    @documented(SessionView, body=commands.Plan, status=201)
    def post(self, request: ApiRequest, campaign_id: str) -> Response:
        """Plan a session."""
        session = commands.plan_session(request.user, campaign_id, self.payload)
        return Response(session_for(request.user, session.pk)[0], status=201)


class SessionDetail(Endpoint):
    @documented(SessionView)
    def get(self, request: ApiRequest, session_id: str) -> Response:
        """One session."""
        return Response(session_for(request.user, session_id)[0])

    @documented(SessionView, body=commands.Replan)
    def patch(self, request: ApiRequest, session_id: str) -> Response:
        """Change its title, time, place or prep notes."""
        commands.replan_session(request.user, session_id, self.payload)
        return self.get(request, session_id)

    @documented()
    def delete(self, request: ApiRequest, session_id: str) -> Response:
        """Call off a session that has not started."""
        commands.cancel_session(request.user, session_id)
        return Response(status=204)


class AnswerSession(Endpoint):
    @documented(SessionView, body=commands.Answering)
    def post(self, request: ApiRequest, session_id: str) -> Response:
        """Say whether you are coming."""
        commands.answer_session(request.user, session_id, self.payload)
        return Response(session_for(request.user, session_id)[0])


class CalendarLink(Endpoint):
    @documented(LinkView, status=201)
    def post(self, request: ApiRequest) -> Response:
        """A new address for your calendar feed. The old one stops working."""
        url = calendars.new_link(request, request.user)
        return holding_a_credential(Response({"url": url}, status=201))

    @documented()
    def delete(self, request: ApiRequest) -> Response:
        """Revoke your calendar feed."""
        calendars.revoke_link(request.user)
        return Response(status=204)
