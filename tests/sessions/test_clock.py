"""Every stat is 4, so each full hour gives back 6 HP and 6 sanity."""

from datetime import timedelta

import pytest

from blackfile.tasks import DUE_WORK, sweep, work_through_due
from campaign.models import Campaign
from characters.models import Character
from characters.tasks import recover
from tests.support.api import Game

pytestmark = pytest.mark.usefixtures("world_clock")


@pytest.fixture
def hp(player, hero):
    return lambda: player.sheet(hero)["hp"]["current"]


@pytest.fixture
def wait(world_clock):
    def real_time_passes(**length):
        world_clock.shift(timedelta(**length))
        assert work_through_due() == 0

    return real_time_passes


@pytest.fixture
def wounded(game, player, hero):
    """At 1 HP, in a live session."""
    game.start()
    player.act(hero, "damage", amount=11)


def test_it_stands_still_until_the_first_session_has_ended(game, player, hero, hp, wait):
    player.act(hero, "damage", amount=11)
    wait(days=3)
    assert (hp(), game.clock) == (1, {"minutes": 0, "pace": 1, "stopped_by": "not_begun"})


def test_in_a_live_session_only_the_gm_moves_it(game, player, wounded, hp, wait):
    wait(hours=4)
    assert player.refused("POST", f"{game.path}clock/advance/", {"minutes": 60}).status == 403
    assert (hp(), game.clock["minutes"]) == (1, 0)
    game.advance(59)
    assert hp() == 1
    game.advance(1)
    assert (hp(), game.clock["minutes"]) == (7, 60)


def test_between_sessions_each_hour_falls_due_in_real_time(game, wounded, hp, wait):
    game.advance(20)
    game.end()
    wait(minutes=39, seconds=59)
    assert hp() == 1
    wait(seconds=1)
    assert (hp(), game.clock["minutes"]) == (7, 60)
    wait(hours=1)
    assert hp() == 12


@pytest.mark.parametrize(("pace", "real_minutes"), [(60, 1), (0.5, 120)])
def test_it_runs_at_the_campaigns_pace(game, wounded, hp, wait, pace, real_minutes):
    game.end(pace=pace)
    wait(minutes=real_minutes, seconds=-1)
    assert hp() == 1
    wait(seconds=1)
    assert hp() == 7


def test_a_change_of_pace_applies_from_then_on(game, gm, wounded, hp, wait):
    game.end()
    wait(minutes=30)
    gm.patch(f"{game.path}clock/", pace=10)
    wait(minutes=3)
    assert (hp(), game.clock["minutes"]) == (7, 60)
    gm.patch(f"{game.path}clock/", pace=0)
    wait(days=9)
    assert (hp(), game.clock["minutes"]) == (7, 60)


def test_a_cliffhanger_freezes_it_for_one_gap_only(game, wounded, hp, wait):
    game.end(time="freeze")
    wait(days=7)
    assert (hp(), game.clock["minutes"]) == (1, 0)
    game.start()
    game.end()
    wait(hours=1)
    assert hp() == 7


def test_skipping_ahead_heals_at_once_and_then_time_runs(game, wounded, hp, wait):
    game.end(time="skip", skip={"hours": 1})
    assert hp() == 7
    wait(minutes=5)
    assert game.clock["minutes"] == 65


def test_an_open_encounter_stops_it_between_sessions(game, gm, wounded, hp, wait):
    game.advance(45)
    encounter = gm.post(f"{game.path}encounters/")
    game.advance(600)
    game.end()
    wait(days=7)
    assert (hp(), game.clock["minutes"]) == (1, 645)
    gm.post(f"encounters/{encounter['id']}/end/")
    wait(minutes=14)
    assert hp() == 1
    wait(minutes=1)
    assert hp() == 7


def test_after_downtime_it_catches_up_exactly(game, gm, wait):
    frail = game.character(stats={"toughness": 1, "willpower": 8})
    gm.act(frail, "add_effect", name="Fever", stats={"willpower": -7}, minutes=150)
    gm.act(frail, "damage", amount=2)
    game.start()
    game.end()
    # Two hours at 1 reach the fevered maximum of 3. From minute 150, an hour gives 5 of 10.
    wait(minutes=269)
    assert gm.sheet(frail)["hp"] == {"current": 8, "max": 10, "per_hour": 5, "minutes_to_next": 1}


def test_a_tick_run_twice_heals_once(game, wounded, hp, world_clock):
    game.end()
    world_clock.shift(timedelta(minutes=61))
    recover(game.id)
    recover(game.id)
    assert hp() == 7
    assert [entry["action"] for entry in game.log()].count("recovery") == 1


def test_a_campaign_that_cannot_recover_holds_up_no_other(game, gm, wounded, world_clock):
    broken = Game(gm)
    gm.act(broken.character(), "damage", amount=3)
    broken.start()
    for each in (game, broken):
        each.end()
    Character.objects.filter(campaign=broken.id).update(document={"hp": "unreadable"})
    world_clock.shift(timedelta(minutes=61))
    with pytest.raises(ExceptionGroup) as raised:
        recover(broken.id, "deleted", game.id)
    assert raised.value.exceptions[0].__notes__ == [f"In campaign {broken.id}."]
    assert Character.objects.get(campaign=game.id).document["hp"]["current"] == 7


@pytest.mark.parametrize("party", [1, 6])
def test_a_party_recovers_in_as_few_queries_as_one_agent(
    game, gm, party, world_clock, django_assert_num_queries
):
    hurt = [game.character(name=f"Agent {number}") for number in range(party)]
    game.start()
    for number, agent in enumerate(hurt):
        gm.act(agent, "damage", amount=11 - number)
    game.end()
    world_clock.shift(timedelta(minutes=61))
    # Seven, within the savepoint that stands for a transaction here.
    with django_assert_num_queries(9):
        recover(game.id)
    assert [gm.sheet(agent)["hp"]["current"] for agent in hurt] == [7, 8, 9, 10, 11, 12][:party]


def test_nobody_hurt_costs_nothing_and_logs_nothing(
    game, wounded, wait, world_clock, django_assert_num_queries
):
    game.end()
    wait(days=1)
    log = game.log()
    world_clock.shift(timedelta(days=30))
    # One look for each kind of work, however many campaigns there are.
    with django_assert_num_queries(len(DUE_WORK)):
        sweep()
    assert Campaign.objects.get().due_at is None
    assert game.log() == log


def test_harm_is_never_healed_by_time_that_passed_before_it(
    game, player, hero, wounded, hp, wait, world_clock
):
    game.end()
    world_clock.shift(timedelta(days=2, minutes=50))
    player.act(hero, "damage", amount=8)
    wait(minutes=59)
    assert hp() == 4
    wait(minutes=1)
    assert hp() == 10


def test_starting_a_session_first_applies_the_time_since_the_last(game, wounded, hp, world_clock):
    game.end()
    world_clock.shift(timedelta(days=7))
    game.start()
    assert (hp(), game.clock["minutes"]) == (12, 7 * 24 * 60)


def test_one_broken_sheet_does_not_stall_other_campaigns(game, gm, wounded, hp, world_clock):
    broken = Game(gm)
    victim = broken.character()
    broken.start()
    gm.act(victim, "damage", amount=1)
    broken.end()
    game.end()
    Character.objects.filter(pk=victim["id"]).update(document={})
    world_clock.shift(timedelta(hours=1))
    assert (work_through_due(), hp()) == (1, 7)
