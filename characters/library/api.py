from drf_spectacular.utils import extend_schema
from rest_framework.response import Response

from campaign.access import member_of
from campaign.listings import ListingView, listing_for, listing_view, listings_for
from campaign.web.api import ApiRequest, Endpoint, Page, page
from campaign.web.schema import documented
from characters.library import commands


class Library(Endpoint):
    @extend_schema(operation_id="campaigns_library_list")
    @documented(Page[ListingView])
    def get(self, request: ApiRequest, campaign_id: str) -> Response:
        """The library. Players see only skills and professions."""
        found = listings_for(member_of(request.user, campaign_id))
        return page(listing_view(key, listing) for key, listing in found.items())

    @documented(ListingView, body=commands.NewListing, status=201)
    def post(self, request: ApiRequest, campaign_id: str) -> Response:
        """Add to the library."""
        view, *_ = commands.save_listing(request.user, campaign_id, self.payload)
        return Response(view, status=201)


class LibraryListing(Endpoint):
    @documented(ListingView)
    def get(self, request: ApiRequest, campaign_id: str, key: str) -> Response:
        """One listing."""
        return Response(listing_view(key, listing_for(member_of(request.user, campaign_id), key)))

    @documented(ListingView, body=commands.ListingEdit)
    def put(self, request: ApiRequest, campaign_id: str, key: str) -> Response:
        """Replace a listing. Copies that are already on sheets stay as they are."""
        view, *_ = commands.save_listing(request.user, campaign_id, self.payload, key)
        return Response(view)

    @documented()
    def delete(self, request: ApiRequest, campaign_id: str, key: str) -> Response:
        """Delete a listing that nothing depends on."""
        commands.delete_listing(request.user, campaign_id, key)
        return Response(status=204)
