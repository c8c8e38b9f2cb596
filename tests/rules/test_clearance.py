import pytest

from rules.registry import GAMES
from tests.rules.harness import Played, forbidden, invalid

pytestmark = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


@pytest.mark.parametrize("draft", [True, False])
def test_the_gm_sets_a_clearance_and_only_the_owner_is_told(game, draft):
    hero = Played(game, draft=draft)
    assert hero.sheet.clearance == 0
    for level in (5, 0):
        told = hero.gm("clearance", level=level)
        assert (hero.sheet.clearance, told["level"], told.table.text) == (level, level, "")


def test_a_player_cannot_clear_themselves(game):
    with forbidden():
        Played(game).do("clearance", level=1)


@pytest.mark.parametrize("level", [-1, 6, "2", None])
def test_a_level_is_from_0_to_5(game, level):
    with invalid("level"):
        Played(game).gm("clearance", level=level)
