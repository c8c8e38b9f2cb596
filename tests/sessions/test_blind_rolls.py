"""At pistols 5, a 10 earns 3 XP and a 2 fails."""

import pytest

from tests.sessions.play import did, marks, pools, texts


@pytest.fixture
def known(game, player, hero):
    game.start()
    return lambda: (player.sheet(hero), player.get(f"characters/{hero['id']}/ledger/"))


def waiting(game):
    return game.gm.get(f"{game.path}blind-rolls/")["results"]


@pytest.mark.parametrize(
    ("secrecy", "told"), [("blind", [["Reyes rolls Pistols blind."]]), ("secret", [])]
)
def test_nothing_shows_until_the_reveal(game, gm, player, hero, known, secrecy, told):
    before, log = known(), texts(game, player)
    gm.act(hero, "roll", skill="pistols", dice=[10], secrecy=secrecy)
    assert (known(), texts(game, player)) == (before, log + told)
    assert all(entry["result"] == {} for entry in game.log(player)[len(log) :])

    [roll] = waiting(game)
    assert player.refused("POST", f"blind-rolls/{roll['id']}/reveal/").status == 404
    gm.post(f"blind-rolls/{roll['id']}/reveal/")
    assert pools(player, hero) == {"pistols": 3, "agility": 2, "perception": 1}
    assert game.log(player)[-1]["result"]["total"] == 15


@pytest.mark.usefixtures("ones")
def test_a_blind_call_shows_its_result_to_the_gm_alone(either, gm, player):
    hero = either.character(player)
    call = did(gm, hero, "call_roll", skill="throwing", blind=True)["result"]["call"]
    assert did(player, hero, "answer", call=call)["result"] == {}
    assert either.log()[-1]["result"]["dice"] == [1]


@pytest.mark.parametrize(("verdict", "used"), [("reveal", 3), ("discard", 0)])
def test_ending_a_session_demands_a_verdict(game, gm, hero, known, verdict, used):
    gm.act(hero, "roll", skill="pistols", dice=[2], secrecy="secret")
    refusal = gm.refused("POST", f"sessions/{game.session['id']}/end/")
    assert (refusal.status, refusal.code) == (409, "blind_rolls_waiting")
    game.end(blind_rolls=verdict)
    assert (len(marks(gm, hero)), waiting(game)) == (used, [])


@pytest.mark.parametrize(("verdict", "earned"), [("reveal", 6), ("discard", 0)])
def test_the_screen_settles_all_that_it_showed_and_no_newer_one(game, gm, hero, verdict, earned):
    game.start()
    for _ in range(3):
        gm.act(hero, "roll", skill="pistols", dice=[10], secrecy="blind")
    *shown, newer = (roll["id"] for roll in waiting(game))
    gm.browser.post(f"/{game.path}blind-rolls/", {"verdict": verdict, "rolls": shown})
    assert [roll["id"] for roll in waiting(game)] == [newer]
    assert pools(gm, hero).get("pistols", 0) == earned
