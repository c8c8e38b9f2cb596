import re

import pytest

from tests.characters.forms import fill_in


@pytest.fixture
def crowd(game, gm, hero):
    """One agent, and after her seventy hidden guards."""
    for name in "ABCDEFG":
        fill_in(gm, f"/{game.path}characters/new-npc/", {"name": f"Guard {name}", "count": "10"})


def test_the_list_is_whole_unless_a_limit_is_given(game, gm, crowd):
    whole = gm.get(f"{game.path}characters/")
    assert (len(whole["results"]), whole["next"]) == (71, None)
    first = gm.get(f"{game.path}characters/?limit=50")
    rest = gm.get(first["next"].partition("/api/v1/")[2])
    assert (len(first["results"]), rest["next"]) == (50, None)
    assert first["results"] + rest["results"] == whole["results"]


def test_the_page_shows_sixty_with_the_party_first(game, gm, crowd):
    first, rest = (gm.browser.get(f"/{game.path}characters/?offset={at}").text for at in (0, 60))
    guards = [set(re.findall(r"Guard \w \d+", page)) for page in (first, rest)]
    assert [*map(len, guards), len(set.union(*guards))] == [59, 11, 70]
    assert ("Reyes" in first, "offset=60" in first, "offset=120" in rest) == (True, True, False)


def test_paging_does_not_count_the_hidden_for_a_player(game, player, crowd):
    assert player.get(f"{game.path}characters/?limit=1")["next"] is None
    assert "offset=" not in player.browser.get(f"/{game.path}characters/").text
