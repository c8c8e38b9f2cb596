from rest_framework.response import Response

from campaign.access import member_of
from campaign.log.reading import EntryView, entry_view
from campaign.web.api import ApiRequest, Endpoint, Page, page
from campaign.web.schema import documented
from sessions.free_xp import commands


class Unplaced(Endpoint):
    @documented(Page[commands.UnplacedView])
    def get(self, request: ApiRequest, campaign_id: str) -> Response:
        """Who still has free XP that the next session's start would forfeit."""
        return page(commands.unplaced(member_of(request.user, campaign_id)))


class Spread(Endpoint):
    @documented(Page[EntryView])
    def post(self, request: ApiRequest, campaign_id: str) -> Response:
        """Spread everyone's unplaced free XP evenly over what they used."""
        entries = commands.spread(request.user, campaign_id)
        member = member_of(request.user, campaign_id)
        return page(entry_view(entry, member) for entry in entries)
