from datetime import datetime

from rest_framework.response import Response
from typing_extensions import TypedDict

from campaign.access import member_of
from campaign.web.api import ApiRequest, Endpoint, Page, page
from campaign.web.schema import documented
from sessions.encounters import commands
from sessions.models import Encounter


class EncounterView(TypedDict):
    id: str
    created_at: datetime
    ended_at: datetime | None


def encounter_view(encounter: Encounter) -> EncounterView:
    return {"id": encounter.pk, "created_at": encounter.created_at, "ended_at": encounter.ended_at}


class Encounters(Endpoint):
    @documented(Page[EncounterView])
    def get(self, request: ApiRequest, campaign_id: str) -> Response:
        """Every encounter. At most the last one is open."""
        campaign = member_of(request.user, campaign_id).campaign
        return page(map(encounter_view, campaign.encounters.all()))

    @documented(EncounterView, body=commands.NewEncounter, status=201)
    def post(self, request: ApiRequest, campaign_id: str) -> Response:
        """Open an encounter."""
        encounter, _ = commands.open_encounter(request.user, campaign_id, self.payload)
        return Response(encounter_view(encounter), status=201)


class EndEncounter(Endpoint):
    @documented(EncounterView)
    def post(self, request: ApiRequest, encounter_id: str) -> Response:
        """End an encounter."""
        encounter, _ = commands.end_encounter(request.user, encounter_id)
        return Response(encounter_view(encounter))
