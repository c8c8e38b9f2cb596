from django.contrib.auth import SESSION_KEY
from django.db.models import QuerySet
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from campaign.accounts.sign_ins import SessionStore
from campaign.models import ApiToken, User
from campaign.prepared import prepared
from campaign.web.rates import API_REQUESTS


@prepared
def _tokens(digest: str) -> QuerySet[ApiToken]:
    tokens = ApiToken.objects.select_related("user").filter(digest=digest)
    return tokens.defer("created_at", "user__created_at", "user__last_login")


class BearerAuthentication(TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, ApiToken]:
        if not (tokens := _tokens(ApiToken.digest_of(key))):
            raise AuthenticationFailed("That token is not valid.")
        [token] = tokens
        API_REQUESTS.spend(token.user_id)
        return token.user, token


def names_someone(token: str, session_key: str) -> bool:
    """A first look, for before a request's body has been read."""
    if _tokens(ApiToken.digest_of(token)):
        return True
    return SESSION_KEY in SessionStore(session_key)
