from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.urls import include, path, re_path
from django.views.decorators.http import require_safe
from drf_spectacular.views import SpectacularJSONAPIView

import campaign.urls
import casefiles.urls
import characters.urls
import sessions.urls
from blackfile import errors, installing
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
    *characters.urls.api,
    *sessions.urls.api,
    *campaign.urls.api,
    *casefiles.urls.api,
    path(f"{CAMPAIGN}/search/", search_api.Searching.as_view()),
    path("schema/", SpectacularJSONAPIView.as_view()),
    re_path("", errors.NoSuchEndpoint.as_view()),
]

urlpatterns = [
    path("api/v1/", include(api)),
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
