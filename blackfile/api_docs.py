"""The API's schema, and a page for browsing and trying it. Neither needs a token."""

from functools import cache
from typing import Any

from csp.decorators import csp_update
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator
from pydantic_core import to_json

from campaign.web.pages import public_url

KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "A repeat with the same key acts once, and gets the same reply.",
    "schema": {"type": "string", "maxLength": 255},
}
IF_MATCH = {
    "name": "If-Match",
    "in": "header",
    "description": "The ETag that you read. If that has changed, the answer is 409 `stale`.",
    "schema": {"type": "string"},
}
HEADERS = {"post": KEY, "patch": IF_MATCH, "put": IF_MATCH}


def with_headers(result: dict[str, Any], **_: object) -> dict[str, Any]:
    for operations in result["paths"].values():
        for method in operations.keys() & HEADERS.keys():
            operations[method].setdefault("parameters", []).append(HEADERS[method])
    return result


@cache
def _schema() -> bytes:
    return to_json(SchemaGenerator().get_schema(public=True))  # type: ignore[no-untyped-call]


@login_not_required
@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_schema(), content_type="application/vnd.oai.openapi+json")


@login_not_required
@require_safe
@csp_update({"img-src": ["'self'", "data:"]})
def docs(request: HttpRequest) -> HttpResponse:
    return render(request, "api/docs.html", {"api": public_url(request, "/api/v1")})
