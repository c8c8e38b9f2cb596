from django.shortcuts import get_object_or_404
from rest_framework.response import Response

from campaign.access import member_of
from campaign.web.api import ApiRequest, Endpoint, Page, page
from campaign.web.schema import documented
from sessions.encounters import bodies, commands
from sessions.encounters.reading import EncounterView, encounter_view, open_encounter_for
from sessions.models import Encounter


def _reply(request: ApiRequest, encounter: Encounter, status: int = 200) -> Response:
    member = member_of(request.user, encounter.campaign_id)
    return Response(encounter_view(encounter, member), status=status)


class Encounters(Endpoint):
    @documented(Page[EncounterView])
    def get(self, request: ApiRequest, campaign_id: str) -> Response:
        """The open encounter, if there is one."""
        encounter = open_encounter_for(member_of(request.user, campaign_id))
        return page([encounter] if encounter else [])

    @documented(EncounterView, body=bodies.NewEncounter, status=201)
    def post(self, request: ApiRequest, campaign_id: str) -> Response:
        """Open an encounter, and roll initiative."""
        opened = commands.open_encounter(request.user, campaign_id, self.payload)
        return _reply(request, opened.encounter, 201)


class EncounterDetail(Endpoint):
    @documented(EncounterView)
    def get(self, request: ApiRequest, encounter_id: str) -> Response:
        """The order and the turn, as far as you may see them."""
        return _reply(request, get_object_or_404(Encounter, pk=encounter_id))


class Join(Endpoint):
    @documented(EncounterView, body=bodies.Joining)
    def post(self, request: ApiRequest, encounter_id: str) -> Response:
        """Add combatants."""
        return _reply(request, commands.join(request.user, encounter_id, self.payload).encounter)


class Leave(Endpoint):
    @documented(EncounterView, body=bodies.OneCombatant)
    def post(self, request: ApiRequest, encounter_id: str) -> Response:
        """Remove a combatant."""
        return _reply(request, commands.leave(request.user, encounter_id, self.payload).encounter)


class Arrange(Endpoint):
    @documented(EncounterView, body=bodies.Arrangement)
    def post(self, request: ApiRequest, encounter_id: str) -> Response:
        """Put the combatants in another order."""
        return _reply(request, commands.arrange(request.user, encounter_id, self.payload).encounter)


class NextTurn(Endpoint):
    @documented(EncounterView, body=bodies.Step)
    def post(self, request: ApiRequest, encounter_id: str) -> Response:
        """Step to the next turn. A new round applies bleeding and counts things down."""
        return _reply(
            request, commands.next_turn(request.user, encounter_id, self.payload).encounter
        )


class EndEncounter(Endpoint):
    @documented(EncounterView)
    def post(self, request: ApiRequest, encounter_id: str) -> Response:
        """End the encounter."""
        return _reply(request, commands.end_encounter(request.user, encounter_id).encounter)
