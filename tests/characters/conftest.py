import pytest

from rules.registry import GAMES
from tests.support.api import Game


@pytest.fixture
def lite(gm, player, other):
    return Game(gm, player, other, system="cthulhu-lite")


@pytest.fixture(params=GAMES)
def each_game(request, gm, player, other):
    return Game(gm, player, other, system=request.param)
