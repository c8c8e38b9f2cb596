from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from campaign.web.api import ApiRequest, Endpoint
from campaign.web.schema import documented
from characters.access import character_for
from characters.ledger.reading import LedgerView, ledger


class LedgerPage(LedgerView):
    next: str | None


class Ledger(Endpoint):
    @extend_schema(parameters=[OpenApiParameter("before", description="An entry's id.")])
    @documented(LedgerPage)
    def get(self, request: ApiRequest, character_id: str) -> Response:
        """The XP pools, and each entry that moved them, newest first."""
        character, member = character_for(request.user, character_id)
        view = ledger(character, member, request.query_params.get("before", ""))
        older = view["older"]
        more = replace_query_param(request.build_absolute_uri(), "before", older) if older else None
        return Response({**view, "next": more})
