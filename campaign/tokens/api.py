from rest_framework.response import Response

from campaign.tokens import commands
from campaign.web.api import ApiRequest, Endpoint, Page, page
from campaign.web.idempotency import holding_a_credential
from campaign.web.schema import documented


class IssuedTokenView(commands.TokenView):
    token: str


class Tokens(Endpoint):
    needs_a_full_token = True

    @documented(Page[commands.TokenView])
    def get(self, request: ApiRequest) -> Response:
        """Your tokens, newest first."""
        return page(map(commands.token_view, commands.tokens_of(request.user)))

    @documented(IssuedTokenView, body=commands.NewToken, status=201)
    def post(self, request: ApiRequest) -> Response:
        """Make a token. This reply is the only place where it is ever shown."""
        token, secret = commands.create_token(request.user, self.payload)
        view = {**commands.token_view(token), "token": secret}
        return holding_a_credential(Response(view, status=201))


class RevokeToken(Endpoint):
    @documented()
    def delete(self, request: ApiRequest, token_id: str) -> Response:
        """Revoke a token. Its open streams end."""
        commands.revoke_token(request.user, token_id)
        return Response(status=204)
