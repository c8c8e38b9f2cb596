from collections.abc import Callable

from csp.utils import build_policy
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.shortcuts import render
from django.urls import resolve
from django.utils.cache import patch_cache_control
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign.web.pages import PageRequest
from rules.problems import Problem, TooOften


class ApiMiddleware:
    """Answers for the API, so that the middleware below, which is for browsers, never runs.

    An endpoint can therefore not be reached with a cookie, and pays for none.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response
        self._headers = {"Cache-Control": "no-store", "Content-Security-Policy": build_policy()}

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        match = resolve(request.path_info) if request.path_info.startswith("/api/v1/") else None
        if not (match and issubclass(getattr(match.func, "cls", object), APIView)):
            return self.get_response(request)
        request.resolver_match = match
        response: HttpResponseBase = match.func(request, **match.kwargs)
        if isinstance(response, Response):
            response.render()
        for name, value in self._headers.items():
            response.headers.setdefault(name, value)
        return response


class PageMiddleware:
    """Shows problems, keeps pages out of caches, and lets htmx follow redirects whole."""

    def __init__(self, get_response: Callable[[PageRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: PageRequest) -> HttpResponse:
        response = self.get_response(request)
        if isinstance(response, HttpResponseRedirect) and request.htmx:
            # Signing in again should lead back to the page, not to the piece that it asked for.
            signed_in = request.user.is_authenticated
            response = (
                HttpResponseClientRedirect(response.url)
                if signed_in
                else HttpResponseClientRefresh()
            )
        if "Cache-Control" not in response:
            patch_cache_control(response, no_store=True)
        return response

    def process_exception(self, request: PageRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, Problem):
            response = problem_page(request, str(exception), exception.status)
            if isinstance(exception, TooOften):
                response["Retry-After"] = exception.wait_seconds
            return response
        return None


class CompressText(GZipMiddleware):
    """A stream must not wait for a compressor, and pictures and ZIPs gain nothing from one."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if response.streaming or response.get("Content-Type", "").startswith("image/"):
            return response
        return super().process_response(request, response)


def problem_page(request: HttpRequest, message: str, status: int) -> HttpResponse:
    if request.headers.get("HX-Request"):
        return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")
    return render(
        request, "web/problem.html", {"message": message, "status": status}, status=status
    )
