from typing import Any

from rest_framework.response import Response

from campaign.access import member_of
from campaign.campaigns.reading import CampaignView, campaign_view
from campaign.web.api import ApiRequest, Endpoint
from campaign.web.schema import documented
from characters.settings.commands import CampaignEdit, edit_campaign


class CampaignDetail(Endpoint):
    def version_of(self, shown: Any) -> Any:
        return {**shown, "clock": None}

    @documented(CampaignView)
    def get(self, request: ApiRequest, campaign_id: str) -> Response:
        """The campaign, with its house rules and its clock."""
        return Response(campaign_view(member_of(request.user, campaign_id)))

    @documented(CampaignView, body=CampaignEdit)
    def patch(self, request: ApiRequest, campaign_id: str) -> Response:
        """Rename the campaign, or change house rules from now on."""
        return Response(campaign_view(edit_campaign(request.user, campaign_id, self.payload)))
