"""A GM looks at their campaign as one of its players, under `/as/<member id>/`.

The ordinary views run with the player as their user, so what the GM sees is what the player
would. Being in the address, it affects one tab only.
"""

import re
from collections.abc import Callable
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import get_script_prefix, set_script_prefix

from campaign.access import gm_of
from campaign.models import Membership, User
from campaign.web.middleware import problem_page
from campaign.web.scope import is_about
from rules.problems import Forbidden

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
        player = get_object_or_404(
            Membership.objects.select_related("user", "campaign"), pk=member_id
        )
        try:
            gm_of(request.user, player.campaign_id)
        except Forbidden:
            raise Http404 from None
        # Nothing of the player's beyond this campaign is the GM's to see.
        if not is_about(player.campaign_id, ids):
            raise Http404
        # Links stay under the prefix from here on. Any sooner, and the way to sign in would too.
        set_script_prefix(f"/as/{member_id}/")
        route = request.resolver_match and request.resolver_match.url_name
        # A form posts to ask for its odds, which changes nothing.
        if request.method != "GET" and route != "odds":
            return problem_page(request, f"You are only looking, as {player}.", 403)
        # The stream stays the GM's own, so that it ends when their access does.
        if route != "stream":
            request.user = player.user
            player.user.watched = True
            request.viewing_as = player  # type: ignore[attr-defined]
        return None
