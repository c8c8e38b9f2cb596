import pytest

from tests.rules.cthulhu_lite.investigator import Investigator
from tests.rules.harness import forbidden, invalid


def asked(**call):
    hero = Investigator()
    return hero, hero.gm("call_roll", **{"skill": "will"} | call)["call"]


def test_a_call_waits_on_the_sheet_with_its_chance():
    hero, call = asked(penalty=2, times=2)
    [shown] = hero.view["calls"]
    assert (shown["id"], shown["chance"]) == (call, pytest.approx((7 / 20) ** 2))


def test_a_pass_costs_nothing_and_a_call_is_answered_once():
    hero, call = asked(sanity=5, wounds=2)
    assert hero.do("answer", call=call, dice=[9])["success"]
    assert (hero.sanity, hero.wounds, hero.view["calls"]) == ((100, 100), (0, 10), [])
    with invalid("call"):
        hero.do("answer", call=call, dice=[9])


def test_a_failure_under_the_gms_penalty_costs_what_was_named_once():
    hero, call = asked(penalty=2, times=2, sanity="1d6", wounds=2)
    hero.dice.will_show(4)
    told = hero.do("answer", call=call, dice=[8, 8])
    assert (hero.sanity, hero.wounds, told.flags) == ((96, 100), (2, 10), ("typed_dice",))


def test_a_call_that_both_kills_and_maddens_leaves_the_character_dead():
    hero, call = asked(sanity=100, wounds=10)
    hero.do("answer", call=call, dice=[20])
    assert hero.status == "dead"


def test_a_blind_call_is_rolled_by_the_server_for_the_gm_alone():
    hero, call = asked(blind=True)
    with invalid("dice"):
        hero.do("answer", call=call, dice=[3])
    hero.dice.will_show(3)
    told = hero.do("answer", call=call)
    assert (told.owner.result, told.gm.result["success"], hero.view["calls"]) == ({}, True, [])


@pytest.mark.parametrize("cost", ["sanity", "wounds"])
def test_a_blind_call_cannot_have_a_cost(cost):
    with invalid(saying="blind"):
        asked(blind=True, **{cost: 1})


def test_only_a_gm_withdraws_a_call():
    hero, call = asked()
    with forbidden():
        hero.do("withdraw_call", call=call)
    hero.gm("withdraw_call", call=call)
    assert hero.view["calls"] == []


def test_calls_lapse_when_a_character_leaves_play():
    hero, _ = asked()
    hero.do("sanity_damage", amount=100)
    assert hero.view["calls"] == []
