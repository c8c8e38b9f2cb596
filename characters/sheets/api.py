from django.urls import URLPattern, path
from rest_framework.response import Response

from campaign.access import member_of
from campaign.log.reading import entry_view
from campaign.web.api import ApiRequest, Endpoint, Page, page
from campaign.web.schema import Shape, documented
from characters import players
from characters.access import (
    SummaryView,
    cast_for,
    character_for,
    character_view,
    summary_view,
    working_for,
)
from characters.creation.commands import create_character
from characters.sheets import shapes
from characters.sheets.commands import Done, perform
from rules.registry import GAMES


def done_reply(done: Done) -> Response:
    entry, character, member = done
    return Response(
        {"entry": entry_view(entry, member), "character": character_view(character, member)}
    )


class Characters(Endpoint):
    @documented(Page[SummaryView])
    def get(self, request: ApiRequest, campaign_id: str) -> Response:
        """A summary of each character that you may know of."""
        return page(map(summary_view, cast_for(member_of(request.user, campaign_id))))

    @documented(shapes.CHARACTER, body=shapes.NEW_CHARACTER, status=201)
    def post(self, request: ApiRequest, campaign_id: str) -> Response:
        """Make a character: active from a GM, and a draft from a player."""
        created = create_character(request.user, campaign_id, self.payload)
        return Response(character_view(*created), status=201)


class Sheet(Endpoint):
    @documented(shapes.CHARACTER)
    def get(self, request: ApiRequest, character_id: str) -> Response:
        """The whole sheet for its owner or a GM, and the summary for anyone else."""
        return Response(character_view(*character_for(request.user, character_id)))


class Working(Endpoint):
    @documented(Shape(dict[str, list[str]], "WorkingView"))
    def get(self, request: ApiRequest, character_id: str) -> Response:
        """How each number on the sheet came about."""
        return Response(working_for(*character_for(request.user, character_id)))


class HandOver(Endpoint):
    @documented(shapes.DONE, body=players.HandOver)
    def post(self, request: ApiRequest, character_id: str) -> Response:
        """Give a character to another player."""
        return done_reply(players.hand_over(request.user, character_id, self.payload))


def action_routes() -> list[URLPattern]:
    """A route for each action, so that the schema can type each body."""
    declared = {key: action for game in GAMES.values() for key, action in game.actions.items()}
    return [
        path(f"characters/<slug:character_id>/actions/{key}/", _endpoint(key, action).as_view())
        for key, action in declared.items()
    ]


def _endpoint(key: str, action: type) -> type[Endpoint]:
    class Perform(Endpoint):
        __doc__ = action.__doc__

        @documented(shapes.DONE, body=shapes.action_body(key))
        def post(self, request: ApiRequest, character_id: str) -> Response:
            return done_reply(perform(request.user, character_id, key, self.payload))

    return Perform
