from typing import Any

from django.http import FileResponse, HttpResponse
from rest_framework.response import Response

from blackfile.archives.downloads import download
from blackfile.archives.exporting import export_campaign
from blackfile.archives.importing import claim, staged
from blackfile.archives.personal import export_own
from campaign.campaigns.reading import CampaignView, campaign_view
from campaign.web.api import ApiRequest, Endpoint, Handler
from campaign.web.multipart import UPLOAD, sent_file
from campaign.web.rates import ARCHIVES
from campaign.web.schema import documented, downloads


class ExportCampaign(Endpoint):
    @downloads("application/zip")
    def get(self, request: ApiRequest, campaign_id: str) -> FileResponse:
        """For a GM: the whole campaign as one ZIP, secrets and history included."""
        return download(export_campaign, request.user, campaign_id)


class ExportOwn(Endpoint):
    @downloads("application/zip")
    def get(self, request: ApiRequest, campaign_id: str) -> FileResponse:
        """Your own characters and notes as one ZIP, as you see them."""
        return download(export_own, request.user, campaign_id)


class ImportCampaign(Endpoint):
    def at_most_once(self, post: Handler, request: ApiRequest, **ids: Any) -> HttpResponse:
        """`post` claims the key itself, so that the slow part is not in the key's transaction."""
        return post(request)

    @documented(CampaignView, body=UPLOAD, status=201)
    def post(self, request: ApiRequest) -> HttpResponse:
        """Make a new campaign from an export, as its GM. Its characters wait for players."""
        ARCHIVES.spend(request.user.pk)
        with staged(sent_file(self.files)) as campaign:

            def claimed(request: ApiRequest) -> Response:
                return Response(campaign_view(claim(campaign, request.user)), status=201)

            return super().at_most_once(claimed, request)
