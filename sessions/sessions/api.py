from rest_framework.response import Response

from campaign.web.api import ApiRequest, Endpoint
from campaign.web.schema import documented
from sessions.schedule.reading import SessionView, session_for
from sessions.sessions import ending, starting


class StartSession(Endpoint):
    @documented(SessionView, body=starting.Start)
    def post(self, request: ApiRequest, session_id: str) -> Response:
        """Start a session. The clock stops, and unplaced free XP is forfeited or spread."""
        starting.start_session(request.user, session_id, self.payload)
        return Response(session_for(request.user, session_id)[0])


class EndSession(Endpoint):
    @documented(SessionView, body=ending.End)
    def post(self, request: ApiRequest, session_id: str) -> Response:
        """End a session. A background task then makes the awards."""
        ending.end_session(request.user, session_id, self.payload)
        return Response(session_for(request.user, session_id)[0])
