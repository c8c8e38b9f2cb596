import pytest

from rules.dice import FairDice
from tests.support.api import Game


@pytest.fixture
def lite(gm, player, other):
    return Game(gm, player, other, system="cthulhu-lite")


@pytest.fixture
def investigator(lite, player):
    """Every stat is 10, so 100 sanity, and 10 wounds kill."""
    return lite.character(player, "Marsh")


@pytest.fixture(params=["scp-d12", "cthulhu-lite"])
def either(request, gm, player, other):
    return Game(gm, player, other, system=request.param)


@pytest.fixture
def ones(monkeypatch):
    """Every die that the server rolls shows 1, so initiative follows the stat."""
    monkeypatch.setattr(FairDice, "roll", lambda self, sides: 1)
