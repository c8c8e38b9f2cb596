"""The API's schema, and a page for browsing and trying it. Neither needs a token."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from csp.decorators import csp_update
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator
from pydantic_core import to_json

from campaign.web.api import Endpoint
from campaign.web.idempotency import LONGEST_KEY
from campaign.web.pages import public_url


def _header(name: str, description: str, **limits: int) -> dict[str, Any]:
    schema = {"type": "string", **limits}
    return {"name": name, "in": "header", "description": description, "schema": schema}


KEY = _header(
    "Idempotency-Key",
    "A repeat with the same key acts once, and gets the same reply.",
    maxLength=LONGEST_KEY,
)
IF_MATCH = _header("If-Match", "The ETag that you read. If that has changed, you get 409 `stale`.")
VIEW_AS = _header("View-As", "For a GM: a member's id, to be shown only what they are.")
LAST_EVENT = _header("Last-Event-ID", "The id of the last entry that you have.")
ETAG = {"description": "For `If-Match`.", "required": True, "schema": {"type": "string"}}


def with_headers(result: dict[str, Any], generator: Any, **_: object) -> dict[str, Any]:
    """Adds what `Endpoint` does for every view, and a line for the docs' folded list."""
    for path, _regex, method, view in generator.endpoints:
        if operation := result["paths"].get(path, {}).get(method.lower()):
            operation["summary"] = re.split(r"\.(?:\s|$)", operation.get("description", ""))[0]
            operation.setdefault("parameters", []).extend(_headers(path, method, view.cls))
            if view.cls.has_etag() and (success := operation["responses"].get("200")):
                success["headers"] = {"ETag": ETAG}
    return result


def _headers(path: str, method: str, endpoint: type[Endpoint]) -> Iterator[dict[str, Any]]:
    if method == "POST":
        yield KEY
    if path.endswith("/stream/"):
        yield LAST_EVENT
    elif method == "GET" and "{" in path:
        yield VIEW_AS
    elif endpoint.takes_if_match():
        yield IF_MATCH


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
