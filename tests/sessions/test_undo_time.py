"""Every stat is 4, so each full hour gives back 6 HP."""

from datetime import timedelta

import pytest

from blackfile.tasks import work_through_due
from tests.sessions.play import did, hp, last, undo, undo_path

pytestmark = pytest.mark.usefixtures("world_clock")


@pytest.fixture
def wound(game, gm, hero):
    """Reyes is at 1 HP, in a live session."""
    game.start()
    return did(gm, hero, "damage", amount=11)


def test_the_clock_goes_back_by_the_amount(either, gm):
    first = either.advance(45)["entry"]
    either.advance(10)
    undo(gm, first)
    assert either.clock["minutes"] == 10


@pytest.mark.parametrize("by_way_of", ["advance", "recovery"])
def test_time_and_its_recovery_go_together(game, gm, hero, wound, by_way_of):
    before = gm.sheet(hero)
    game.advance(150)
    undo(gm, last(game, by_way_of))
    assert (gm.sheet(hero), game.clock["minutes"]) == (before, 0)


def test_harm_taken_after_the_time_depends_on_it(game, gm, hero, wound):
    night = game.advance(480)["entry"]
    gm.act(hero, "damage", amount=3)
    undo(gm, night, taking=["damage"])
    assert (hp(gm, hero), gm.sheet(hero)["hp"]["minutes_to_next"]) == (1, 60)


def test_what_never_read_the_clock_stays(game, gm, hero):
    night = game.advance(480)["entry"]
    gm.act(hero, "add_effect", name="Brave", stats={"charm": 1})
    gm.act(hero, "add_effect", name="Quick", stats={"agility": 1}, minutes=5)
    undo(gm, night, taking=["add_effect"])
    assert [each["name"] for each in gm.sheet(hero)["effects"]] == ["Brave"]


def test_recovery_that_is_still_due_is_made_again(game, gm, hero, wound):
    first = game.advance(50)["entry"]
    game.advance(70)
    undo(gm, first, taking=["recovery"])
    assert (hp(gm, hero), gm.sheet(hero)["hp"]["minutes_to_next"]) == (7, 50)


def test_an_effect_that_has_not_run_out_after_all_comes_back(game, gm, hero):
    gm.act(hero, "add_effect", name="Quick", stats={"agility": 1}, minutes=30)
    first = game.advance(20)["entry"]
    game.advance(20)
    undo(gm, first, taking=["recovery"])
    assert [each["minutes_left"] for each in gm.sheet(hero)["effects"]] == [10]


def test_a_wound_takes_its_recovery_but_not_the_time(game, gm, hero, wound):
    game.advance(60)
    undo(gm, wound, taking=["recovery"])
    assert gm.refused("POST", undo_path(last(game, "recovery"))).code == "already_undone"
    assert (hp(gm, hero), game.clock["minutes"]) == (12, 60)


def test_recovery_in_real_time_is_not_undone_alone(game, gm, hero, wound, world_clock):
    game.end()
    world_clock.shift(timedelta(hours=1))
    work_through_due()
    assert gm.refused("POST", undo_path(last(game, "recovery"))).code == "automatic"
    assert hp(gm, hero) == 7


def test_recovery_that_has_only_just_fallen_due_can_be_agreed_to(
    game, gm, hero, wound, world_clock
):
    game.end()
    world_clock.shift(timedelta(hours=1))
    _, listed = gm.send("POST", undo_path(wound), {}).json()["errors"]
    gm.post(undo_path(wound), also=[listed["attr"]])
    assert hp(gm, hero) == 12


def test_an_ending_takes_the_time_that_it_skipped(game, gm, hero, wound):
    game.end(time="skip", skip={"hours": 1}, pace=5)
    undo(gm, last(game, "end_session"))
    assert (hp(gm, hero), game.clock) == (1, {"minutes": 0, "pace": 1, "stopped_by": "session"})


def test_an_ending_takes_the_time_that_it_set_running(game, gm, hero, wound, world_clock):
    game.end(pace=60)
    first = last(game, "end_session")
    world_clock.shift(timedelta(seconds=90))
    game.start()
    game.advance(5)
    game.end()
    world_clock.shift(timedelta(minutes=3))
    undo(gm, last(game, "end_session"), taking=["recovery"])
    assert (hp(gm, hero), game.clock["minutes"]) == (7, 95)
    undo(gm, first, taking=["recovery", "start_session"])
    assert (hp(gm, hero), game.clock["minutes"]) == (1, 5)


def test_the_old_pace_applies_again(game, gm, hero, wound, world_clock):
    game.end()
    gm.patch(f"{game.path}clock/", pace=0)
    undo(gm, last(game, "pace"))
    world_clock.shift(timedelta(hours=1))
    work_through_due()
    assert (hp(gm, hero), game.clock["minutes"]) == (7, 60)


def test_one_house_rule_goes_back_and_a_later_one_stays(game, gm, hero):
    gm.patch(game.path, house_rules={"recovery": "averaged"})
    change = last(game, "house_rules")
    gm.patch(game.path, house_rules={"skill_cap": 12})
    undo(gm, change)
    assert gm.sheet(hero)["hp"]["per_hour"] == 6
    assert gm.get(game.path)["house_rules"]["skill_cap"] == 12
