"""The base of every endpoint: bearer tokens in, JSON out."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, Generic, TypeVar

from django.http import HttpResponse
from pydantic_core import to_json
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import JSONParser, MultiPartParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView
from typing_extensions import TypedDict

from campaign.models import ApiToken, User
from campaign.web.idempotency import once
from campaign.web.posted import Posted
from rules.inputs import Json
from rules.problems import Invalid

T = TypeVar("T")


class ApiRequest(Request):
    user: User
    auth: ApiToken


class Page(TypedDict, Generic[T]):
    results: list[T]
    next: str | None


def page(results: Iterable[object], more: str | None = None) -> Response:
    return Response({"results": list(results), "next": more})


class JsonRenderer(BaseRenderer):
    media_type = "application/json"
    format = "json"
    charset = None

    def render(
        self,
        data: Any,
        accepted_media_type: str | None = None,
        renderer_context: Mapping[str, Any] | None = None,
    ) -> bytes:
        return b"" if data is None else to_json(data)


class AlwaysJson(DefaultContentNegotiation):
    """There is one format, whatever is asked for: a stream's client accepts only events."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        return next(iter(renderers)), JsonRenderer.media_type


class Endpoint(APIView):
    renderer_classes = [JsonRenderer]
    parser_classes = [JSONParser, MultiPartParser]
    content_negotiation_class = AlwaysJson
    metadata_class = None

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        # Only now is it known whose key it is. DRF looks the handler up after this.
        if "Idempotency-Key" in request.headers and (post := getattr(self, "post", None)):
            vars(self)["post"] = partial(self._once, post)

    def _once(self, post: Callable[..., Response], request: ApiRequest, **ids: str) -> HttpResponse:
        def rendered() -> HttpResponse:
            response: Response = self.finalize_response(request, post(request, **ids))
            response.render()
            return response

        return once(request, request.user, rendered)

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
