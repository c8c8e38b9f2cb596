from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from campaign.models import ApiToken, User
from campaign.web.rates import API_REQUESTS


class BearerAuthentication(TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, ApiToken]:
        try:
            token = ApiToken.objects.select_related("user").get(digest=ApiToken.digest_of(key))
        except ApiToken.DoesNotExist:
            raise AuthenticationFailed("That token is not valid.") from None
        API_REQUESTS.spend(token.user_id)
        return token.user, token


def names_someone(token: str, session_key: str) -> bool:
    """A first look, for before a request's body has been read."""
    if ApiToken.objects.filter(digest=ApiToken.digest_of(token)).exists():
        return True
    return SESSION_KEY in SessionStore(session_key)
