"""A GM looks at their campaign as one of its players, under `/as/<member id>/`.

The ordinary views run with the player as their user, so what the GM sees is what the player
would. Being in the address, it affects one tab only.
"""

import re
from collections.abc import Callable
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import get_script_prefix, set_script_prefix

from campaign.models import User
from campaign.web.middleware import problem_page
from campaign.web.scope import is_about, watched_member

PREFIX = re.compile(r"/as/([0-9a-f]+)(/(?:campaigns|characters|files|uploads|sessions)/.*)")


class ViewAsMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        found = PREFIX.fullmatch(request.path_info)
        if not found:
            return self.get_response(request)
        request.META["blackfile.view_as"], request.path_info = found.groups()
        usual = get_script_prefix()
        try:
            return self.get_response(request)
        finally:
            set_script_prefix(usual)

    def process_view(
        self, request: HttpRequest, view: object, args: object, ids: dict[str, Any]
    ) -> HttpResponse | None:
        member_id = request.META.get("blackfile.view_as")
        if not member_id or not isinstance(request.user, User):
            return None
        player = watched_member(request.user, member_id)
        # Links stay under the prefix from here on. Any sooner, and the way to sign in would too.
        set_script_prefix(f"/as/{member_id}/")
        route = request.resolver_match and request.resolver_match.url_name
        # A form posts to ask for its odds, which changes nothing.
        if request.method != "GET" and route != "odds":
            return problem_page(request, f"You are only looking, as {player}.", 403)
        # The stream stays the GM's own, so that it ends when their access does.
        if route != "stream":
            request.user = player.user
            request.viewing_as = player  # type: ignore[attr-defined]
        # Any sooner, and the page for an absent id would differ from that for a private note.
        if not is_about(player.campaign_id, ids):
            raise Http404
        return None
