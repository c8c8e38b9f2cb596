from collections import Counter

import pytest

from characters.ledger import reading
from sessions.tasks import grant_awards


@pytest.fixture(autouse=True)
def short_pages(monkeypatch):
    monkeypatch.setattr(reading, "PAGE_SIZE", 3)


def balance(caller, character):
    """The pools, having checked that the entries on every page add up to them."""
    moved, path = Counter(), f"characters/{character['id']}/ledger/"
    while path:
        page = caller.get(path)
        for row in page["results"]:
            moved.update({move["pool"]: move["amount"] for move in row["moves"]})
        path = page["next"] and page["next"].partition("/api/v1/")[2]
    pools = {each["pool"]: each["amount"] for each in page["pools"]}
    assert {pool: amount for pool, amount in moved.items() if amount} == pools
    return pools


def test_the_ledger_adds_up_through_a_whole_session(game, gm, player, hero):
    game.start()
    player.act(hero, "roll", skill="pistols", dice=[9])
    player.act(hero, "resplit", split={"agility": 2})
    assert balance(player, hero) == {"pistols": 2, "agility": 2}
    gm.act(hero, "adjust_xp", skill="pistols", amount=21, reason="Drill")
    player.act(hero, "buy", skill="pistols")
    assert balance(player, hero) == {"pistols": 3, "agility": 2}
    game.end(free_xp=5)
    grant_awards(game.id)
    player.act(hero, "allocate", stats={"perception": 1})
    assert balance(player, hero) == {"pistols": 3, "agility": 2, "perception": 1, "free_xp": 4}
    game.start()
    gm.act(hero, "edit", xp={"agility": 0, "sneak": 7})
    assert balance(player, hero) == balance(gm, hero) == {"pistols": 3, "perception": 1, "sneak": 7}


def test_an_undo_is_in_the_ledger(game, gm, player, hero):
    game.start()
    entry = player.act(hero, "roll", skill="pistols", dice=[10])["entry"]
    assert balance(player, hero) == {"pistols": 3, "agility": 2, "perception": 1}
    gm.post(f"entries/{entry['id']}/undo/")
    assert balance(player, hero) == {}


@pytest.mark.parametrize("secrecy", ["blind", "secret"])
def test_a_withheld_roll_enters_the_ledger_when_revealed(game, gm, player, hero, secrecy):
    game.start()
    gm.act(hero, "roll", skill="pistols", dice=[10], secrecy=secrecy)
    assert player.get(f"characters/{hero['id']}/ledger/")["results"] == []
    [roll] = gm.get(f"{game.path}blind-rolls/")["results"]
    gm.post(f"blind-rolls/{roll['id']}/reveal/")
    assert balance(player, hero) == {"pistols": 3, "agility": 2, "perception": 1}


def test_the_ledger_goes_with_the_character(gm, player, other, hero):
    path = f"characters/{hero['id']}/ledger/"
    gm.act(hero, "adjust_xp", stat="charm", amount=4, reason="A fine speech")
    assert "A fine speech" in player.browser.get(f"/{path}").text
    assert other.refused("GET", path).status == 403
    gm.act(hero, "hand_over", player="ben")
    assert balance(other, hero) == {"charm": 4}
    assert player.refused("GET", path).status == 403
