from django.http import HttpResponse
from rest_framework.response import Response

from campaign.web.api import ApiRequest, Endpoint
from campaign.web.multipart import UPLOAD
from campaign.web.schema import documented, downloads
from characters.files.portraits import portrait_response, set_portrait
from characters.sheets import shapes
from characters.sheets.api import done_reply


class CharacterPortrait(Endpoint):
    @downloads("image/webp")
    def get(self, request: ApiRequest, character_id: str) -> HttpResponse:
        """The portrait as WebP, for anyone who may know of the character."""
        return portrait_response(request.user, character_id)

    @documented(shapes.DONE, body=UPLOAD)
    def post(self, request: ApiRequest, character_id: str) -> Response:
        """Upload a portrait. It is turned upright, cropped square and stripped of metadata."""
        return done_reply(set_portrait(request.user, character_id, self.files))

    @documented(shapes.DONE)
    def delete(self, request: ApiRequest, character_id: str) -> Response:
        """Remove the portrait."""
        return done_reply(set_portrait(request.user, character_id, None))
