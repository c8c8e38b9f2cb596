from drf_spectacular.utils import extend_schema
from rest_framework.response import Response

from campaign.access import member_of
from campaign.campaigns import commands
from campaign.campaigns.reading import CampaignView, campaign_view
from campaign.web.api import ApiRequest, Endpoint, Page, page
from campaign.web.schema import documented


class Campaigns(Endpoint):
    open_to_any_campaign = ("GET",)

    @extend_schema(operation_id="campaigns_list")
    @documented(Page[CampaignView])
    def get(self, request: ApiRequest) -> Response:
        """The campaigns that you are in."""
        only = request.auth.campaign_id
        joined = commands.memberships_of(request.user)
        return page(map(campaign_view, joined.filter(campaign=only) if only else joined))

    @documented(CampaignView, body=commands.NewCampaign, status=201)
    def post(self, request: ApiRequest) -> Response:
        """Start a campaign, as its GM."""
        campaign = commands.found_campaign(request.user, self.payload)
        return Response(campaign_view(member_of(request.user, campaign.pk)), status=201)


class DeleteCampaign(Endpoint):
    @documented(body=commands.Deletion)
    def post(self, request: ApiRequest, campaign_id: str) -> Response:
        """Delete a campaign for good. The body repeats its name."""
        commands.delete_campaign(request.user, campaign_id, self.payload)
        return Response(status=204)
