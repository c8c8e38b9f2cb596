"""The trauma table, and the reward and penalty for how a breakdown is played."""

import pytest

from rules.library import Library
from tests.rules.harness import invalid, refused
from tests.rules.scp_d12.agent import Agent


def test_each_face_draws_another_trauma_and_pays_off_the_one_owed():
    broken, drawn = Agent(), set()
    broken.do("sanity_damage", amount=12)
    broken.do("resolve", due="breakdown", dice=[1])
    for face in range(1, 13):
        hero = broken.fork()
        hero.dice.will_show(face)
        hero.gm("draw_trauma")
        assert (hero.view["due"], bool(hero.view["losses"])) == ([], True)
        drawn.add(hero.view["quirks"][0]["text"])
    assert len(drawn) == 12


def test_a_picked_trauma_is_cut_to_leave_a_lasting_value_of_1():
    hero = Agent(stats={"charm": 3})
    hero.affect(stats={"charm": 4})
    hero.stock("trauma", name="Mute", quirk="Silent", losses={"charm": 5, "wisdom": 1}, price=7)
    assert hero.gm("draw_trauma", trauma="Mute")["losses"] == {"charm": 2, "wisdom": 1}
    assert hero.view["quirks"][0]["price"] == 7


def test_the_table_takes_no_trauma_that_touches_toughness():
    with invalid("losses.toughness"):
        Agent().stock("trauma", name="Frail", quirk="Frail", losses={"toughness": 1})


def test_an_empty_table_cannot_be_rolled_on():
    hero = Agent()
    hero.library = Library()
    with refused("empty_table"):
        hero.gm("draw_trauma")


def test_good_play_earns_willpower_or_composure_xp():
    hero = Agent()
    hero.gm("reward_play", stat="willpower", amount=3)
    hero.gm("reward_play", stat="composure", amount=2)
    assert hero.pools == {"willpower": 3, "composure": 2}
    with invalid("stat"):
        hero.gm("reward_play", stat="charm", amount=2)


@pytest.mark.parametrize(
    ("toughness", "face", "before", "after"),
    [
        pytest.param(4, 4, (5, 5), (5, 5), id="a success"),
        pytest.param(4, 2, (5, 5), (4, 4), id="an even loss"),
        pytest.param(4, 1, (5, 5), (3, 4), id="the odd point on a tie"),
        pytest.param(4, 1, (5, 6), (4, 4), id="the odd point from the fuller"),
        pytest.param(8, 1, (5, 5), (4, 5), id="at least one"),
        pytest.param(1, 2, (1, 9), (0, 5), id="a pool stops at 0"),
    ],
)
def test_abuse_costs_the_margin_of_a_failed_toughness_roll(toughness, face, before, after):
    hero = Agent(stats={"toughness": toughness})
    hero.grant(willpower=before[0], composure=before[1])
    hero.gm("penalise_abuse", dice=[face])
    assert (hero.stat("willpower")["xp"], hero.stat("composure")["xp"]) == after
