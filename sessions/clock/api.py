from typing import Any

from rest_framework.response import Response

from campaign.access import gm_of, member_of
from campaign.campaigns.reading import ClockView, clock_view
from campaign.log.api import EntryReply, entry_reply
from campaign.log.reading import EntryView, entry_view
from campaign.web.api import ApiRequest, Endpoint, Page, page
from campaign.web.schema import documented
from sessions.clock import commands
from sessions.clock.forecast import ForecastView, forecast
from sessions.clock.rounds import advance_a_round


class AdvanceView(ClockView):
    entry: EntryView


class Clock(Endpoint):
    def version_of(self, shown: Any) -> Any:
        return {**shown, "minutes": None}

    @documented(ClockView)
    def get(self, request: ApiRequest, campaign_id: str) -> Response:
        """The game time now, and what stops it if it is not running."""
        return Response(clock_view(member_of(request.user, campaign_id).campaign))

    @documented(ClockView, body=commands.PaceChange)
    def patch(self, request: ApiRequest, campaign_id: str) -> Response:
        """Set the pace between sessions. This also ends a cliffhanger's freeze."""
        entry = commands.set_pace(request.user, campaign_id, self.payload)
        return Response(clock_view(entry.campaign))


class Advance(Endpoint):
    @documented(AdvanceView, body=commands.Span)
    def post(self, request: ApiRequest, campaign_id: str) -> Response:
        """Let game time pass. Recovery is applied before the reply."""
        entry = commands.advance(request.user, campaign_id, self.payload)
        member = member_of(request.user, campaign_id)
        return Response({**clock_view(entry.campaign), "entry": entry_view(entry, member)})


class Round(Endpoint):
    @documented(EntryReply)
    def post(self, request: ApiRequest, campaign_id: str) -> Response:
        """Let one round pass for the party and any combatants, without moving the turn."""
        entry = advance_a_round(request.user, campaign_id)
        return entry_reply(entry, member_of(request.user, campaign_id))


class Forecast(Endpoint):
    changes_nothing = True

    @documented(Page[ForecastView], body=commands.Span)
    def post(self, request: ApiRequest, campaign_id: str) -> Response:
        """Who would recover what if that much time passed. Nothing changes."""
        gm = gm_of(request.user, campaign_id)
        return page(forecast(gm, self.payload.read(commands.Span).length))
