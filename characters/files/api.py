from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.response import Response

from campaign.web.api import ApiRequest, Endpoint
from campaign.web.schema import documented
from characters.files.portraits import portrait_response, set_portrait
from characters.sheets import shapes
from characters.sheets.api import done_reply

UPLOAD = {"type": "object", "properties": {"file": {"type": "string", "format": "binary"}}}


class CharacterPortrait(Endpoint):
    parser_classes = [MultiPartParser]

    @extend_schema(responses={(200, "image/webp"): bytes})
    def get(self, request: ApiRequest, character_id: str) -> HttpResponse:
        """The portrait, for anyone who may know of the character."""
        return portrait_response(request.user, character_id)

    @extend_schema(request={"multipart/form-data": UPLOAD}, responses=shapes.DONE)
    def post(self, request: ApiRequest, character_id: str) -> Response:
        """Upload a portrait. It is turned upright, cropped square and stripped of metadata."""
        return done_reply(set_portrait(request.user, character_id, request.FILES))

    @documented(shapes.DONE)
    def delete(self, request: ApiRequest, character_id: str) -> Response:
        """Remove the portrait."""
        return done_reply(set_portrait(request.user, character_id, None))
