from rest_framework.response import Response

from campaign.access import member_of
from campaign.web.api import ApiRequest, Endpoint, Page, page
from campaign.web.paging import Whole, next_url
from campaign.web.schema import documented
from characters.memorial.reading import FallenView, memorial


class Memorial(Endpoint):
    @documented(Page[FallenView], query=Whole)
    def get(self, request: ApiRequest, campaign_id: str) -> Response:
        """The player characters who are dead or lost, the latest first. One who was lost and
        then made an NPC stays, with the `status` and `player` that they had."""
        fallen, more = memorial(member_of(request.user, campaign_id), self.query.read(Whole))
        return page(fallen, next_url(request, more))
