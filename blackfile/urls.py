from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.urls import include, path, re_path
from django.views.decorators.http import require_safe

import campaign.urls
import casefiles.urls
import characters.urls
import sessions.urls
from blackfile import api_docs, errors, installing
from blackfile.archives import api as archives_api
from blackfile.archives import pages as archives
from blackfile.search import api as search_api
from blackfile.search import pages as search
from campaign.models import Campaign
from campaign.urls import CAMPAIGN


@login_not_required
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    Campaign.objects.exists()
    return HttpResponse("ok", content_type="text/plain")


api = [
    # It must come before any campaign of that id.
    path("campaigns/import/", archives_api.ImportCampaign.as_view()),
    path(f"{CAMPAIGN}/export/", archives_api.ExportCampaign.as_view()),
    path(f"{CAMPAIGN}/export/mine/", archives_api.ExportOwn.as_view()),
    *characters.urls.api,
    *sessions.urls.api,
    *campaign.urls.api,
    *casefiles.urls.api,
    path(f"{CAMPAIGN}/search/", search_api.Searching.as_view()),
    path("schema/", api_docs.schema, name="api-schema"),
    path("docs/", api_docs.docs, name="api-docs"),
    re_path("", errors.NoSuchEndpoint.as_view()),
]

urlpatterns = [
    path("api/v1/", include(api)),
    path("campaigns/import/", archives.import_campaign, name="import-campaign"),
    path(f"{CAMPAIGN}/export/", archives.export, name="export"),
    path(f"{CAMPAIGN}/export/mine/", archives.export_mine, name="export-mine"),
    *characters.urls.pages,
    *campaign.urls.pages,
    *sessions.urls.pages,
    *casefiles.urls.pages,
    path(f"{CAMPAIGN}/search/", search.search, name="search"),
    path("manifest.json", installing.manifest),
    path("service-worker.js", installing.service_worker),
    path("healthz", health),
]

handler400 = errors.bad_request
handler404 = errors.not_found
handler500 = errors.server_error
