"""What makes the site installable on a phone, and a sheet readable offline."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.views.decorators.http import require_safe


@login_not_required
@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icon = {"src": static("icon.png"), "sizes": "512x512", "type": "image/png"}
    described = {
        "name": "Blackfile",
        "start_url": "/",
        "display": "standalone",
        "background_color": "#0e0d0c",
        "theme_color": "#0e0d0c",
        "icons": [icon, {**icon, "purpose": "maskable"}],
    }
    return JsonResponse(described, content_type="application/manifest+json")


@login_not_required
@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """It is served from the root, which is its scope, and names this release's assets."""
    return render(request, "service-worker.js", content_type="text/javascript")
