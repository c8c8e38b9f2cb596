"""Errors that arise outside any view, as a page or in the API's shape."""

from django.conf import settings
from django.core.exceptions import (
    DisallowedHost,
    RequestDataTooBig,
    TooManyFieldsSent,
    TooManyFilesSent,
)
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import NotFound

from campaign.web.api import ApiRequest, Endpoint
from campaign.web.errors import NOT_FOUND
from campaign.web.middleware import problem_page
from rules.problems import TooLarge


@extend_schema(exclude=True)
class NoSuchEndpoint(Endpoint):
    changes_nothing = True
    open_to_any_campaign = ("GET", "POST", "PUT", "PATCH", "DELETE")

    def get(self, request: ApiRequest) -> HttpResponse:
        raise NotFound("There is no such address. They end with a slash; see /api/v1/docs/.")

    post = put = patch = delete = get


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        message = (
            "This server does not answer to that address. "
            "Set BLACKFILE_URL to it, or add its name to BLACKFILE_OTHER_HOSTS."
        )
        return HttpResponse(message, status=400, content_type="text/plain")
    if isinstance(exception, RequestDataTooBig):
        return problem_page(request, str(TooLarge.body()), 413)
    if isinstance(exception, TooManyFieldsSent | TooManyFilesSent):
        return problem_page(request, "That form has too many fields or files.", 413)
    return problem_page(request, "That request could not be understood.", 400)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem_page(request, NOT_FOUND, 404)


def server_error(request: HttpRequest) -> HttpResponse:
    message = "Something went wrong on the server. The cause is in its log."
    page = render_to_string("web/problem.html", {"message": message, "status": 500})
    return HttpResponse(page, status=500)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = "This page is out of date: reload it and try again. Cookies must be allowed."
    if settings.CSRF_COOKIE_SECURE and request.headers.get("Origin", "").startswith("http:"):
        message = f"BLACKFILE_URL is an HTTPS address, so use {settings.PUBLIC_URL}, or change it."
    elif reason.startswith(("Origin", "Referer")):
        message = "The server expects another address. Set BLACKFILE_URL to the one in the browser."
    return problem_page(request, message, 403)


def locked_out(request: HttpRequest, *_: object) -> HttpResponse:
    """After too many wrong passwords for one name from one address."""
    response = render(request, "accounts/locked_out.html", status=429)
    response["Retry-After"] = int(settings.AXES_COOLOFF_TIME.total_seconds())
    return response
