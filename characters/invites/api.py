from datetime import datetime

from rest_framework.response import Response
from typing_extensions import TypedDict

from campaign import invites
from campaign.access import member_of
from campaign.campaigns.reading import CampaignView, campaign_view
from campaign.models import Invite, Role
from campaign.web.api import ApiRequest, Endpoint, Page, page
from campaign.web.idempotency import holding_a_credential
from campaign.web.pages import public_url
from campaign.web.schema import documented
from characters.invites import commands


class InviteView(TypedDict):
    code: str
    url: str
    role: Role
    character: str | None
    single_use: bool
    expires_at: datetime


def invite_view(request: ApiRequest, invite: Invite) -> InviteView:
    return {
        "code": invite.code,
        "url": public_url(request, invite.get_absolute_url()),
        "role": Role(invite.role),
        "character": invite.character_id or None,
        "single_use": invite.single_use,
        "expires_at": invite.expires_at,
    }


class Invites(Endpoint):
    # An invite makes an account, which would outlast a limited token and have no limits.
    needs_a_full_token = True

    @documented(Page[InviteView])
    def get(self, request: ApiRequest, campaign_id: str) -> Response:
        """The invites that still work."""
        found = invites.open_invites(member_of(request.user, campaign_id))
        return page(invite_view(request, invite) for invite in found)

    @documented(InviteView, body=commands.NewInvite, status=201)
    def post(self, request: ApiRequest, campaign_id: str) -> Response:
        """Make an invite. One for a GM, or with a character, works once."""
        invite = commands.create_invite(request.user, campaign_id, self.payload)
        return holding_a_credential(Response(invite_view(request, invite), status=201))


class RevokeInvite(Endpoint):
    @documented()
    def delete(self, request: ApiRequest, code: str) -> Response:
        """Revoke an invite."""
        invites.revoke_invite(request.user, code)
        return Response(status=204)


class AcceptInvite(Endpoint):
    @documented(CampaignView)
    def post(self, request: ApiRequest, code: str) -> Response:
        """Join the campaign."""
        member = commands.accept_invite(request.user, invites.try_invite(request, code))
        return Response(campaign_view(member))
