from rest_framework.response import Response

from campaign.web.api import ApiRequest, Endpoint
from campaign.web.schema import documented
from casefiles.files.reading import CaseFileView, file_view
from sessions.recaps.commands import redraft


class DraftRecap(Endpoint):
    @documented(CaseFileView)
    def post(self, request: ApiRequest, session_id: str) -> Response:
        """Draft an ended session's recap again. If it has been edited or shared, the new draft
        goes in its history. To publish it, give the file the audience `table`."""
        return Response(file_view(*redraft(request.user, session_id)))
