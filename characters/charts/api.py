from rest_framework.response import Response

from campaign.web.api import ApiRequest, Endpoint, Page, page
from campaign.web.schema import documented
from characters.access import character_for
from characters.charts.reading import Period, chart_of


class CharacterChart(Endpoint):
    @documented(Page[Period])
    def get(self, request: ApiRequest, character_id: str) -> Response:
        """Health, sanity and XP across the campaign, starting from the character as made."""
        return page(chart_of(*character_for(request.user, character_id)))
