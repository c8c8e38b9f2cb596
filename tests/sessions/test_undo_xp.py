"""Pistols is agility, agility and perception. At rank 5, a 10 earns 3 XP, and rank 6 costs 20."""

import pytest

from sessions.tasks import grant_awards
from tests.sessions.play import did, last, marks, pools, undo, undo_path

ONE_ROLL = {"pistols": 3, "agility": 2, "perception": 1}


@pytest.fixture(autouse=True)
def live(game, hero):
    game.start()


@pytest.fixture
def shoot(player, hero):
    return lambda face=10, **body: did(player, hero, "roll", skill="pistols", dice=[face], **body)


def test_a_roll_goes_with_its_xp_and_marks(gm, hero, shoot):
    before = gm.sheet(hero)
    roll = shoot()
    assert (pools(gm, hero), marks(gm, hero)) == (ONE_ROLL, set(ONE_ROLL))
    undo(gm, roll)
    assert gm.sheet(hero) == before


def test_later_rolls_are_no_obstacle_and_keep_their_own(gm, hero, shoot):
    first = shoot(12)
    shoot()
    undo(gm, first)
    assert (pools(gm, hero), marks(gm, hero)) == (ONE_ROLL, set(ONE_ROLL))


def test_a_roll_from_the_last_session_leaves_the_marks_of_this_one(game, gm, hero, shoot):
    old = shoot()
    game.end()
    game.start()
    shoot()
    undo(gm, old)
    assert (pools(gm, hero), marks(gm, hero)) == (ONE_ROLL, set(ONE_ROLL))


@pytest.mark.parametrize("award_between", [False, True])
def test_a_resplit_goes_with_its_roll(game, gm, player, hero, shoot, award_between):
    shoot()
    roll = shoot(9)
    if award_between:
        game.end(free_xp=5)
        grant_awards(game.id)
    [split] = player.sheet(hero)["other_splits"]
    player.act(hero, "resplit", split=split)
    undo(gm, roll, taking=["resplit"])
    assert pools(gm, hero) == ONE_ROLL


def test_a_purchase_is_refunded(gm, player, hero):
    gm.act(hero, "adjust_xp", skill="pistols", amount=21, reason="Training")
    undo(gm, did(player, hero, "buy", skill="pistols"))
    pistols = gm.sheet(hero)["skills"]["pistols"]
    assert (pistols["rank"], pistols["xp"]) == (5, 21)


def test_spent_xp_lists_the_purchase_and_waits_for_agreement(game, gm, player, hero, shoot):
    gm.act(hero, "adjust_xp", skill="pistols", amount=17, reason="Training")
    roll = shoot()
    purchase = did(player, hero, "buy", skill="pistols")
    log = game.log()
    refusal = gm.send("POST", undo_path(roll), {})
    first, listed = refusal.json()["errors"]
    assert (refusal.status_code, first["code"]) == (409, "has_dependants")
    assert (listed["attr"], listed["detail"]) == (purchase["id"], purchase["text"])
    assert game.log() == log

    undo(gm, roll, taking=["buy"])
    assert (gm.sheet(hero)["skills"]["pistols"]["rank"], pools(gm, hero)) == (5, {"pistols": 17})


def test_a_purchase_that_the_pool_can_still_cover_stays(gm, player, hero, shoot):
    roll = shoot()
    gm.act(hero, "adjust_xp", skill="pistols", amount=20, reason="Training")
    player.act(hero, "buy", skill="pistols")
    undo(gm, roll)
    assert (gm.sheet(hero)["skills"]["pistols"]["rank"], pools(gm, hero)) == (6, {})


def test_an_invented_skill_takes_what_used_it_and_nothing_else(gm, player, hero):
    learned = did(gm, hero, "propose_skill", name="Juggling", formula=["agility", "charm", "charm"])
    player.act(hero, "roll", skill="juggling", dice=[12])
    gm.act(hero, "call_roll", skill="juggling")
    player.act(hero, "add_item", name="Rope")
    undo(gm, learned, taking=["roll", "call_roll"])
    sheet = gm.sheet(hero)
    assert ("juggling" in sheet["skills"], sheet["calls"], len(sheet["gear"])) == (False, [], 1)
    assert pools(gm, hero) == {}


def test_a_blind_roll_that_waits_is_withdrawn(game, gm, hero):
    undo(gm, did(gm, hero, "roll", skill="pistols", dice=[10], secrecy="blind"))
    assert gm.get(f"{game.path}blind-rolls/")["results"] == []
    assert game.end()["status"] == "ended"


def test_a_reveal_gives_back_its_xp_and_marks(game, gm, hero):
    gm.act(hero, "roll", skill="pistols", dice=[10], secrecy="blind")
    [waiting] = gm.get(f"{game.path}blind-rolls/")["results"]
    reveal = gm.post(f"blind-rolls/{waiting['id']}/reveal/")["entry"]
    assert pools(gm, hero) == ONE_ROLL
    undo(gm, reveal)
    assert (pools(gm, hero), marks(gm, hero)) == ({}, set())


@pytest.mark.parametrize("granted", [True, False])
def test_a_session_reopens_without_its_awards(game, gm, hero, granted):
    game.end(free_xp=10)
    if granted:
        grant_awards(game.id)
    undo(gm, last(game, "end_session"))
    grant_awards(game.id)
    assert gm.sheet(hero)["free_xp"] == 0
    assert gm.get(f"sessions/{game.session['id']}/")["status"] == "live"
    assert game.clock["stopped_by"] == "session"


def test_free_xp_already_placed_depends_on_the_ending(game, gm, player, hero, shoot):
    shoot()
    game.end(free_xp=10)
    grant_awards(game.id)
    player.act(hero, "allocate", stats={"agility": 4})
    undo(gm, last(game, "end_session"), taking=["allocate"])
    assert (gm.sheet(hero)["free_xp"], pools(gm, hero)) == (0, ONE_ROLL)


def test_undoing_a_start_gives_back_forfeited_xp_and_marks(game, gm, hero, shoot):
    shoot()
    game.end(free_xp=10)
    game.start()
    undo(gm, last(game, "start_session"))
    assert (gm.sheet(hero)["free_xp"], marks(gm, hero)) == (10, set(ONE_ROLL))
    assert gm.get(f"sessions/{game.session['id']}/")["status"] == "planned"
    assert gm.post(f"sessions/{game.session['id']}/start/")["number"] == 2


def test_an_ending_takes_the_next_start_with_it(game, gm):
    game.end()
    game.start()
    undo(gm, last(game, "end_session"), taking=["start_session"])
    sessions = gm.get(f"{game.path}sessions/")["results"]
    assert [each["status"] for each in sessions] == ["live", "planned"]
