from rest_framework.response import Response

from blackfile.search.finding import Search, find
from campaign.access import member_of
from campaign.web.api import ApiRequest, Endpoint, Page, page
from campaign.web.paging import next_url
from campaign.web.schema import documented
from campaign.words import Hit


class Searching(Endpoint):
    @documented(Page[Hit], query=Search)
    def get(self, request: ApiRequest, campaign_id: str) -> Response:
        """Files, characters and log entries, as far as you may read them, and a GM's prep."""
        hits, more = find(member_of(request.user, campaign_id), self.query.read(Search))
        return page(hits, next_url(request, more))
