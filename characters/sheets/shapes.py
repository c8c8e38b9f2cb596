"""The API schema's types for bodies and replies that differ from game to game."""

import operator
from collections.abc import Iterable
from functools import reduce
from typing import Any, NotRequired, get_type_hints

from typing_extensions import TypedDict

from campaign.log.reading import EntryView
from campaign.web.schema import Shape
from characters.access import FileView, OwnView, SummaryView
from characters.creation.commands import new_character_model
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


def action_body(key: str) -> Shape:
    declared = (game.actions[key] for game in GAMES.values() if key in game.actions)
    return Shape(_any_of(declared), key.title().replace("_", "") + "Body")


_whole = _any_of(
    _typed_dict(game.sheet.__name__, _fields(OwnView, FileView, game.view))
    for game in GAMES.values()
)

CHARACTER = Shape(_whole | SummaryView, "CharacterView")
NEW_CHARACTER = Shape(_any_of(map(new_character_model, GAMES.values())), "NewCharacter")
DONE = Shape(_typed_dict("DoneView", {"entry": EntryView, "character": _whole}))
ODDS = Shape(dict[str, float], "OddsView")
