"""The API schema's types for bodies and replies that differ from game to game."""

import operator
from collections.abc import Iterable
from functools import cache, reduce
from typing import Annotated, Any, NotRequired, get_type_hints

from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from campaign.log.api import entry_with
from campaign.log.reading import EntryView
from campaign.web.schema import Shape
from characters.access import FileView, OwnView
from characters.creation.commands import new_character_model
from characters.summaries import SummaryView
from rules.game import Game
from rules.registry import GAMES


def _any_of(types: Iterable[Any]) -> Any:
    return reduce(operator.or_, types)


def _typed_dict(name: str, fields: dict[str, Any]) -> Any:
    return TypedDict(name, fields)  # type: ignore[operator]


def _fields(*views: Any) -> dict[str, Any]:
    return {
        name: hint if view.__total__ else NotRequired[hint]
        for view in views
        for name, hint in get_type_hints(view, include_extras=True).items()
    }


def _named(key: str, suffix: str) -> str:
    return key.title().replace("_", "") + suffix


@cache
def _sheet_view(game: Game[Any, Any]) -> Any:
    return _typed_dict(game.sheet.__name__, _fields(OwnView, FileView, game.view))


def _done_view(name: str, entry: Any, games: Iterable[Game[Any, Any]]) -> Any:
    return _typed_dict(name, {"entry": entry, "character": _any_of(map(_sheet_view, games))})


def _body(models: Iterable[type[BaseModel]], name: str) -> Shape:
    distinct = list(dict.fromkeys(models))
    needed: list[Any] = [
        field
        for field in distinct[0].model_fields
        if all(field in m.model_fields and m.model_fields[field].is_required() for m in distinct)
    ]
    if len(distinct) == 1 or not needed:
        return Shape(_any_of(distinct), name)
    # drf-spectacular calls a body optional unless the union itself requires something.
    return Shape(Annotated[_any_of(distinct), Field(json_schema_extra={"required": needed})], name)


def action_body(key: str) -> Shape:
    declared = (game.actions[key] for game in GAMES.values() if key in game.actions)
    return _body(declared, _named(key, "Body"))


def action_reply(key: str) -> Shape:
    results = {game: game.actions[key].result for game in GAMES.values() if key in game.actions}
    name = _named(key, "Done")
    if len(distinct := set(results.values())) == 1:
        return Shape(_done_view(name, entry_with(*distinct), results))
    # A result's keys may all be optional, so it takes the sheet to tell a client which it has.
    replies = (
        _done_view(game.sheet.__name__ + name, entry_with(result), [game])
        for game, result in results.items()
    )
    return Shape(_any_of(replies), name)


CHARACTER = Shape(_any_of(map(_sheet_view, GAMES.values())) | SummaryView, "CharacterView")
NEW_CHARACTER = _body(map(new_character_model, GAMES.values()), "NewCharacter")
BUILD = _body((game.build for game in GAMES.values()), "AnyBuild")
DONE = Shape(_done_view("DoneView", EntryView, GAMES.values()))
ODDS = Shape(dict[str, float], "OddsView")
