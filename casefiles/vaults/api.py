from rest_framework.response import Response

from campaign.access import member_of
from campaign.web.api import ApiRequest, Endpoint, Page, page
from campaign.web.multipart import UPLOAD
from campaign.web.schema import documented
from casefiles.vaults import commands
from casefiles.vaults.commands import ImportView, import_view


class VaultImports(Endpoint):
    @documented(Page[ImportView])
    def get(self, request: ApiRequest, campaign_id: str) -> Response:
        """The latest imports of notes, newest first."""
        return page(map(import_view, commands.imports_of(member_of(request.user, campaign_id))))

    @documented(ImportView, body=UPLOAD, status=202)
    def post(self, request: ApiRequest, campaign_id: str) -> Response:
        """Start importing a zipped Obsidian vault or folder of Markdown."""
        job = commands.start_import(request.user, campaign_id, self.files)
        return Response(import_view(job), status=202)


class VaultImportDetail(Endpoint):
    @documented(ImportView)
    def get(self, request: ApiRequest, import_id: str) -> Response:
        """Its progress, and its report."""
        return Response(import_view(commands.import_for(request.user, import_id)))
