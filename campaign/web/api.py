"""The base of every endpoint: bearer tokens in, JSON out."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, Generic, TypeVar

from django.http import Http404, HttpResponse
from rest_framework.parsers import JSONParser, MultiPartParser
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView
from typing_extensions import TypedDict

from campaign.access import campaign_lock
from campaign.models import ApiToken, User
from campaign.web.etags import etag_of, require_match
from campaign.web.idempotency import once
from campaign.web.posted import Posted
from campaign.web.rendering import AlwaysJson, JsonRenderer
from campaign.web.scope import campaign_lookup, is_about, seen_through
from rules.inputs import Json
from rules.problems import Forbidden, Invalid

T = TypeVar("T")
Handler = Callable[..., Response]


class ApiRequest(Request):
    user: User
    auth: ApiToken


class Page(TypedDict, Generic[T]):
    results: list[T]
    next: str | None


def page(results: Iterable[object], more: str | None = None) -> Response:
    return Response({"results": list(results), "next": more})


class Endpoint(APIView):
    renderer_classes = [JsonRenderer]
    parser_classes = [JSONParser, MultiPartParser]
    content_negotiation_class = AlwaysJson
    metadata_class = None

    # What a limited token may do here. By default: read, and only what its campaign holds.
    changes_nothing = False
    needs_a_full_token = False
    open_to_any_campaign: tuple[str, ...] = ()

    def initial(self, request: Any, *args: Any, **ids: Any) -> None:
        super().initial(request, *args, **ids)
        writes = request.method not in SAFE_METHODS and not self.changes_nothing
        if request.auth.is_limited:
            self._check_limits(request.auth, ids, writes=writes)
        if member_id := request.headers.get("View-As"):
            if writes:
                raise Forbidden("With View-As you are only looking.")
            request.user = seen_through(request.user, member_id, ids).user
        # Only now is it known who is asking. DRF looks the handler up after this.
        method = request.method.lower()
        if method in self.http_method_names and (handler := getattr(self, method, None)):
            if writes and "If-Match" in request.headers:
                handler = partial(self._if_unchanged, handler)
            # A player's keys, and the replies stored under them, are not for a GM who looks on.
            if method == "post" and "Idempotency-Key" in request.headers and not member_id:
                handler = partial(self.at_most_once, handler)
            vars(self)[method] = handler

    def _check_limits(self, token: ApiToken, ids: Mapping[str, Any], *, writes: bool) -> None:
        """Each 403 comes before any lookup, or it would tell a hidden thing from an absent one."""
        if token.read_only and writes:
            raise Forbidden("This token is only for reading.")
        only = None if self.request.method in self.open_to_any_campaign else token.campaign_id
        if self.needs_a_full_token or (only and not campaign_lookup(ids)):
            raise Forbidden("That takes a token with no limits.")
        if only and not is_about(only, ids):
            raise Http404

    def at_most_once(self, post: Handler, request: ApiRequest, **ids: Any) -> HttpResponse:
        def rendered() -> HttpResponse:
            response: Response = self.finalize_response(request, post(request, **ids))
            response.render()
            return response

        return once(request, request.user, rendered)

    @classmethod
    def has_etag(cls) -> bool:
        return hasattr(cls, "get") and (hasattr(cls, "patch") or hasattr(cls, "put"))

    @classmethod
    def takes_if_match(cls) -> bool:
        return cls.has_etag()

    def as_it_stands(self, request: ApiRequest, **ids: Any) -> Any:
        """What `If-Match` is compared with."""
        return self.get(request, **ids).data  # type: ignore[attr-defined]

    def version_of(self, shown: Any) -> Any:
        """The part of a reply that its ETag follows. It holds only what the caller is shown."""
        return shown

    def _if_unchanged(self, handler: Handler, request: ApiRequest, **ids: Any) -> Response:
        if not self.takes_if_match():
            raise Invalid.field(None, "This address has no ETag, so it takes no If-Match.")
        with campaign_lock(**campaign_lookup(ids)):
            tag = etag_of(self.version_of(self.as_it_stands(request, **ids)))
            # Trying it first lets a bad or forbidden request be called so. Refusing undoes it.
            response = handler(request, **ids)
            require_match(request.headers["If-Match"], tag)
            return response

    def finalize_response(self, request: Request, response: Any, *args: Any, **ids: Any) -> Any:
        if response.status_code == 200 and self.has_etag():
            response["ETag"] = etag_of(self.version_of(response.data))
        return super().finalize_response(request, response, *args, **ids)

    @property
    def payload(self) -> Json:
        if self.request.content_type.startswith("multipart/"):
            raise Invalid.field(None, "Send JSON here, not a form.")
        return Json(self.request.body)

    @property
    def query(self) -> Posted:
        return Posted(self.request.query_params)

    @property
    def files(self) -> Mapping[str, Any]:
        return self.request.FILES if self.request.content_type.startswith("multipart/") else {}
