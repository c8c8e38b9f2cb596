"""Every package under `rules` is a game, and names itself with a `GAME`."""

import importlib
import pkgutil
from typing import Any

import rules
from rules.game import Game

AnyGame = Game[Any, Any]

_found: list[AnyGame] = [
    importlib.import_module(f"rules.{module.name}").GAME
    for module in pkgutil.iter_modules(rules.__path__)
    if module.ispkg
]

GAMES = {game.key: game for game in _found}
