from rest_framework.response import Response

from campaign.web.api import ApiRequest, Endpoint, Page, page
from campaign.web.paging import Paged, next_url
from campaign.web.schema import documented
from casefiles.access import reader_of
from casefiles.handouts import commands, reading


class Handouts(Endpoint):
    @documented(Page[reading.HandoutView], query=Paged)
    def get(self, request: ApiRequest, campaign_id: str) -> Response:
        """Your collection, or for a GM everything that is out, newest first."""
        reader = reader_of(request.user, campaign_id)
        found, more = reading.collection(reader, self.query.read(Paged).offset)
        return page(found, next_url(request, more))

    @documented(reading.HandoutView, body=commands.Showing, status=201)
    def post(self, request: ApiRequest, campaign_id: str) -> Response:
        """Show a file or a picture to every player, or to some."""
        shown = commands.show(request.user, campaign_id, self.payload)
        return Response(reading.handout_view(*shown), status=201)


class TakeBack(Endpoint):
    @documented(body=commands.Recipients)
    def post(self, request: ApiRequest, handout_id: str) -> Response:
        """Take it back from every player, or from some."""
        commands.take_back(request.user, handout_id, self.payload)
        return Response(status=204)


class PutAway(Endpoint):
    @documented()
    def post(self, request: ApiRequest, handout_id: str) -> Response:
        """Say that you have seen it, which closes it on your screens."""
        commands.put_away(request.user, handout_id)
        return Response(status=204)
