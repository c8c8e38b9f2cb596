from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.response import Response

from campaign.access import member_of
from campaign.web.api import ApiRequest, Endpoint, Page, page
from campaign.web.schema import documented
from campaign.webhooks import commands
from campaign.webhooks.commands import WebhookView, webhook_view

AUDIENCE = OpenApiParameter("audience", location="path", enum=list(commands.AUDIENCES))


class Webhooks(Endpoint):
    @extend_schema(operation_id="campaigns_webhooks_list")
    @documented(Page[WebhookView])
    def get(self, request: ApiRequest, campaign_id: str) -> Response:
        """The campaign's Discord webhooks, and how each is doing."""
        return page(commands.webhooks_of(member_of(request.user, campaign_id)))


@extend_schema(parameters=[AUDIENCE])
class WebhookDetail(Endpoint):
    def version_of(self, shown: Any) -> Any:
        return shown["fingerprint"]

    @documented(WebhookView)
    def get(self, request: ApiRequest, campaign_id: str, audience: str) -> Response:
        """How one is doing."""
        member = member_of(request.user, campaign_id)
        return Response(webhook_view(commands.webhook_of(member, audience)))

    @documented(WebhookView, body=commands.Connection)
    def put(self, request: ApiRequest, campaign_id: str, audience: str) -> Response:
        """Post what the table sees, or what the GM sees, to a channel from now on."""
        webhook = commands.connect(request.user, campaign_id, audience, self.payload)
        return Response(webhook_view(webhook))

    @documented()
    def delete(self, request: ApiRequest, campaign_id: str, audience: str) -> Response:
        """Stop posting, and forget the URL."""
        commands.disconnect(request.user, campaign_id, audience)
        return Response(status=204)


@extend_schema(parameters=[AUDIENCE])
class ResumeWebhook(Endpoint):
    @documented(WebhookView, body=commands.Resumption)
    def post(self, request: ApiRequest, campaign_id: str, audience: str) -> Response:
        """Try one that has stopped again, from where it left off."""
        webhook = commands.resume(request.user, campaign_id, audience, self.payload)
        return Response(webhook_view(webhook))
