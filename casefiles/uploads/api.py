from django.http.response import HttpResponseBase
from rest_framework.response import Response

from campaign.web.api import ApiRequest, Endpoint, Page, page
from campaign.web.multipart import UPLOAD
from campaign.web.paging import Paged, next_url
from campaign.web.schema import documented, downloads
from casefiles.access import reader_of
from casefiles.uploads import commands, reading


class Uploads(Endpoint):
    @documented(Page[reading.OwnUploadView], query=Paged)
    def get(self, request: ApiRequest, campaign_id: str) -> Response:
        """Your uploads, or for a GM the GMs', newest first."""
        reader = reader_of(request.user, campaign_id)
        found, more = reading.own_uploads(reader, self.query.read(Paged).offset)
        return page(found, next_url(request, more))

    @documented(reading.OwnUploadView, body=UPLOAD, status=201)
    def post(self, request: ApiRequest, campaign_id: str) -> Response:
        """Upload a picture or an attachment. Put its `markdown` in a file to show it there."""
        upload = commands.add_upload(request.user, campaign_id, self.files)
        return Response(reading.own_upload_view(upload), status=201)


class UploadContent(Endpoint):
    @downloads("*/*")
    def get(self, request: ApiRequest, upload_id: str) -> HttpResponseBase:
        """Its content, if it is yours, your handout, or in text that you may read."""
        return reading.download(request, request.user, upload_id)

    @documented()
    def delete(self, request: ApiRequest, upload_id: str) -> Response:
        """Delete an upload that no file uses."""
        commands.delete_upload(request.user, upload_id)
        return Response(status=204)
