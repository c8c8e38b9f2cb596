from rest_framework.response import Response

from campaign.web.api import ApiRequest, Endpoint, Page, page
from campaign.web.schema import documented
from characters.npcs import commands
from characters.summaries import SummaryView, summary_view


class CopyNpc(Endpoint):
    @documented(Page[SummaryView], body=commands.Copies)
    def post(self, request: ApiRequest, character_id: str) -> Response:
        """Make numbered, hidden copies of an NPC."""
        copies = commands.copy_npc(request.user, character_id, self.payload)
        return page(map(summary_view, copies))
