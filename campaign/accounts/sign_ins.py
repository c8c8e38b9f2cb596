"""The session engine. A sign-in names its user in a column, so one query fetches both."""

from typing import Any

from django.contrib import auth
from django.contrib.auth.middleware import AuthenticationMiddleware
from django.contrib.sessions.backends import db
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.functional import SimpleLazyObject

from campaign.models import SignIn, User
from campaign.prepared import prepared


@prepared
def _sign_ins(key: str) -> QuerySet[SignIn]:
    return SignIn.objects.select_related("user").filter(pk=key).defer("user__created_at")


class SessionStore(db.SessionStore):
    user: User | None = None

    @classmethod
    def get_model_class(cls) -> Any:
        return SignIn

    def create_model_instance(self, data: dict[str, Any]) -> Any:
        sign_in: Any = super().create_model_instance(data)
        sign_in.user_id = data.get(auth.SESSION_KEY)
        return sign_in

    def load(self) -> dict[str, Any]:
        for sign_in in _sign_ins(self.session_key or ""):
            if sign_in.expire_date > timezone.now():
                self.user = sign_in.user
                return self.decode(sign_in.session_data)
        self._session_key = None
        return {}


class JoinedAuthentication(AuthenticationMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        request.user = SimpleLazyObject(lambda: _joined_user(request) or auth.get_user(request))  # type: ignore[assignment]


def _joined_user(request: Any) -> User | None:
    """Anything but a sign-in in good standing is left for Django to judge."""
    signed = request.session.get(auth.HASH_SESSION_KEY, "")
    user: User | None = request.session.user
    return user if user and constant_time_compare(signed, user.get_session_auth_hash()) else None
