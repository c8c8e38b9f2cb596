from rest_framework.response import Response
from typing_extensions import TypedDict

from campaign.access import member_of
from campaign.members import commands
from campaign.models import Membership, Role
from campaign.web.api import ApiRequest, Endpoint, Page, page
from campaign.web.schema import documented


class MemberView(TypedDict):
    id: str
    username: str
    role: Role


def member_view(member: Membership) -> MemberView:
    return {"id": member.pk, "username": member.user.username, "role": Role(member.role)}


class Members(Endpoint):
    @documented(Page[MemberView])
    def get(self, request: ApiRequest, campaign_id: str) -> Response:
        """Who is in the campaign."""
        return page(map(member_view, commands.members_of(member_of(request.user, campaign_id))))


class Member(Endpoint):
    @documented(MemberView)
    def get(self, request: ApiRequest, member_id: str) -> Response:
        """One member."""
        return Response(member_view(commands.member_for(request.user, member_id)))

    @documented(MemberView, body=commands.RoleChange)
    def patch(self, request: ApiRequest, member_id: str) -> Response:
        """Make someone a GM or a player."""
        return Response(member_view(commands.change_role(request.user, member_id, self.payload)))

    @documented()
    def delete(self, request: ApiRequest, member_id: str) -> Response:
        """Remove someone, or leave. Their characters stay."""
        commands.remove_member(request.user, member_id)
        return Response(status=204)
