from rest_framework.response import Response
from typing_extensions import TypedDict

from campaign.accounts import commands
from campaign.models import User
from campaign.web.api import ApiRequest, Endpoint, Page, page
from campaign.web.idempotency import holding_a_credential
from campaign.web.pages import public_url
from campaign.web.schema import documented


class AccountView(TypedDict):
    id: str
    username: str
    is_admin: bool


class LinkView(TypedDict):
    url: str


def account_view(user: User) -> AccountView:
    return {"id": user.pk, "username": user.username, "is_admin": user.is_admin}


class Password(Endpoint):
    needs_a_full_token = True

    @documented(body=commands.PasswordChange)
    def post(self, request: ApiRequest) -> Response:
        """Change your password. Your browsers are signed out, and your tokens go on working."""
        commands.change_password(request.user, self.payload)
        return Response(status=204)


class Me(Endpoint):
    open_to_any_campaign = ("GET",)

    @documented(AccountView)
    def get(self, request: ApiRequest) -> Response:
        """Whose token this is."""
        return Response(account_view(request.user))


class Accounts(Endpoint):
    needs_a_full_token = True

    @documented(Page[AccountView])
    def get(self, request: ApiRequest) -> Response:
        """Every account on the site, for its admin."""
        return page(map(account_view, commands.all_accounts(request.user)))


class ResetLink(Endpoint):
    @documented(LinkView, status=201)
    def post(self, request: ApiRequest, user_id: str) -> Response:
        """A link with which someone chooses a new password, for the admin to hand them."""
        account = commands.account_for_admin(request.user, user_id)
        url = public_url(request, commands.reset_path(account))
        return holding_a_credential(Response({"url": url}, status=201))
