import pytest

from blackfile.tasks import work_through_due
from sessions.tasks import grant_awards


@pytest.fixture
def played(game, player, hero):
    """A live session in which Reyes has used pistols, agility and perception."""
    game.start()
    player.act(hero, "roll", skill="pistols", dice=[1])


def test_awards_go_once_to_active_player_characters(game, gm, other, hero, played):
    favoured = game.character(other, "Pike")
    dead = game.character(name="Late")
    gm.act(dead, "kill")
    npc = game.character(name="Guard", kind="npc")
    draft = other.post(f"{game.path}characters/", name="Maybe")
    game.end(free_xp=10, overrides={favoured["id"]: 25})
    assert gm.sheet(hero)["free_xp"] == 0

    grant_awards(game.id)
    grant_awards(game.id)
    amounts = [gm.sheet(each)["free_xp"] for each in (hero, favoured, dead, npc, draft)]
    assert amounts == [10, 25, 0, 0, 0]


def test_the_gm_is_told_who_has_some_even_before_the_task_runs(game, gm, player, hero, played):
    game.end(free_xp=10)
    assert [each["amount"] for each in gm.get(f"{game.path}free-xp/")["results"]] == [10]
    work_through_due()
    player.act(hero, "allocate", stats={"agility": 4})
    assert [each["amount"] for each in gm.get(f"{game.path}free-xp/")["results"]] == [6]


def test_starting_forfeits_even_an_award_that_it_outran(game, player, hero, played):
    game.end(free_xp=10)
    game.start()
    work_through_due()
    sheet = player.sheet(hero)
    assert (sheet["free_xp"], sheet["skills"]["pistols"]["used"]) == (0, False)
    assert game.log(player)[-1]["text"] == "Reyes forfeits 10 unplaced free XP."


@pytest.mark.parametrize("on_starting", [True, False])
def test_the_gm_spreads_it_over_what_was_used(game, gm, hero, played, on_starting):
    idle = game.character(name="Idle")
    game.end(free_xp=9)
    if on_starting:
        game.start(spread=True)
    else:
        gm.post(f"{game.path}free-xp/spread/")
        assert gm.sheet(idle)["free_xp"] == 9
    sheet = gm.sheet(hero)
    pools = [sheet["skills"]["pistols"], sheet["stats"]["agility"], sheet["stats"]["perception"]]
    assert ([pool["xp"] for pool in pools], sheet["free_xp"]) == ([3, 3, 3], 0)


def test_one_session_is_live_at_a_time_and_each_ends_once(game, gm):
    first = game.start()
    second = gm.post(f"{game.path}sessions/", title="Next", starts_at="2027-01-08T19:30:00+01:00")
    assert second["starts_at"] == "2027-01-08T18:30:00Z"
    assert gm.refused("POST", f"sessions/{second['id']}/start/").code == "session_live"
    assert gm.refused("POST", f"sessions/{second['id']}/end/").code == "not_live"
    game.end()
    assert gm.refused("POST", f"sessions/{first['id']}/end/").code == "not_live"
    assert gm.refused("POST", f"sessions/{first['id']}/start/").code == "already_started"
    assert gm.post(f"sessions/{second['id']}/start/")["number"] == 2


@pytest.mark.parametrize(
    "body",
    [
        {"free_xp": -5},
        {"free_xp": 10**400},
        {"overrides": {"nobody": 3}},
        {"pace": 1441},
        {"pace": 1e-300},
        {"time": "skip"},
        {"time": "freeze", "skip": {"days": 1}},
    ],
)
def test_a_bad_ending_leaves_the_session_live(game, gm, body):
    session = game.start()
    assert gm.refused("POST", f"sessions/{session['id']}/end/", body).status == 400
    assert gm.get(f"sessions/{session['id']}/")["status"] == "live"
