from typing import Any

from django.urls import URLPattern, path
from rest_framework.response import Response

from campaign.access import member_of
from campaign.log.reading import EntryView, entry_view
from campaign.web.api import ApiRequest, Endpoint, Page, page
from campaign.web.paging import Whole, next_url
from campaign.web.schema import Shape, documented
from characters import cast, players
from characters.access import character_for, character_view, whole_view, working_for
from characters.creation.commands import create_character
from characters.files.commands import FileEdit, edit_file
from characters.npcs.commands import delete_character
from characters.scenes import scene_for, setting_for
from characters.sheets import shapes
from characters.sheets.commands import Done, Many, odds_of, perform, perform_on_many
from characters.summaries import SummaryView
from rules.registry import GAMES


def done_reply(done: Done) -> Response:
    entry, character, member = done
    return Response(
        {"entry": entry_view(entry, member), "character": character_view(character, member)}
    )


class Characters(Endpoint):
    @documented(Page[SummaryView], query=Whole)
    def get(self, request: ApiRequest, campaign_id: str) -> Response:
        """A summary of each character that you may know of."""
        member = member_of(request.user, campaign_id)
        found, more = cast.listed(member, self.query.read(Whole))
        return page(found, next_url(request, more))

    @documented(shapes.CHARACTER, body=shapes.NEW_CHARACTER, status=201)
    def post(self, request: ApiRequest, campaign_id: str) -> Response:
        """Make a character: active from a GM, and a draft from a player."""
        created = create_character(request.user, campaign_id, self.payload)
        return Response(whole_view(*created), status=201)


class Preview(Endpoint):
    changes_nothing = True

    @documented(Shape(dict[str, Any], "BuildPreview"), body=shapes.BUILD)
    def post(self, request: ApiRequest, campaign_id: str) -> Response:
        """What the builder shows for these choices, legal or not: prices, totals and problems."""
        member = member_of(request.user, campaign_id)
        game = member.campaign.game
        build = self.payload.read(game.build, setting_for(member))
        return Response(game.preview(build, scene_for(member)))


class Sheet(Endpoint):
    @documented(shapes.CHARACTER)
    def get(self, request: ApiRequest, character_id: str) -> Response:
        """The whole sheet for its owner or a GM, and the summary for anyone else."""
        return Response(whole_view(*character_for(request.user, character_id)))

    @documented(shapes.CHARACTER, body=FileEdit)
    def patch(self, request: ApiRequest, character_id: str) -> Response:
        """Write the biography, the notes, or an NPC's description."""
        _, character, member = edit_file(request.user, character_id, self.payload)
        return Response(whole_view(character, member))

    @documented()
    def delete(self, request: ApiRequest, character_id: str) -> Response:
        """Delete a draft or an NPC. Other characters are retired instead."""
        delete_character(request.user, character_id)
        return Response(status=204)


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


class PerformOnMany(Endpoint):
    @documented(Page[EntryView], body=Many)
    def post(self, request: ApiRequest, campaign_id: str, key: str) -> Response:
        """A GM takes one action on several characters: damage, a called roll, falling rocks."""
        done = perform_on_many(request.user, campaign_id, key, self.payload)
        return page(entry_view(each.entry, each.member) for each in done)


def action_routes() -> list[URLPattern]:
    """A route for each action, so that the schema can type each body and each result."""
    routes = {}
    for game in GAMES.values():
        for key, action in game.actions.items():
            routes[key] = _endpoint(key, action)
            if action.has_odds():
                routes[f"{key}/odds"] = _odds_endpoint(key)
    return [
        path(f"characters/<slug:character_id>/actions/{route}/", endpoint.as_view())
        for route, endpoint in routes.items()
    ]


def _odds_endpoint(key: str) -> type[Endpoint]:
    class Odds(Endpoint):
        changes_nothing = True

        @documented(shapes.ODDS, body=shapes.action_body(key))
        def post(self, request: ApiRequest, character_id: str) -> Response:
            """The exact chances of that roll, without making it."""
            return Response(odds_of(request.user, character_id, key, self.payload))

    return Odds


def _endpoint(key: str, action: type) -> type[Endpoint]:
    class Perform(Endpoint):
        __doc__ = action.__doc__

        @classmethod
        def takes_if_match(cls) -> bool:
            return True

        def as_it_stands(self, request: ApiRequest, **ids: Any) -> Any:
            return whole_view(*character_for(request.user, ids["character_id"]))

        @documented(shapes.action_reply(key), body=shapes.action_body(key))
        def post(self, request: ApiRequest, character_id: str) -> Response:
            return done_reply(perform(request.user, character_id, key, self.payload))

    return Perform
