import pytest

from tests.rules.harness import invalid
from tests.rules.scp_d12.agent import Agent, shooter


def answered(hero, dice, **call):
    return hero.do("answer", call=hero.gm("call_roll", **call)["call"], dice=dice)


@pytest.mark.parametrize(
    ("call", "chance"),
    [({"skill": "pistols", "modifier": -3}, 5 / 12), ({"stats": ["willpower"]}, 9 / 12)],
)
def test_a_call_waits_on_the_sheet_with_its_chance(call, chance):
    hero = shooter(7)
    hero.gm("call_roll", **call)
    assert [shown["chance"] for shown in hero.view["calls"]] == [pytest.approx(chance)]


def test_an_answer_uses_the_gms_modifier_unflagged_and_closes_the_call():
    hero = shooter(7, tagged=True)
    told = answered(hero, [3, 3], skill="pistols", modifier=2)
    assert (told["total"], told["xp"], told.flags) == (15, 3, ("typed_dice",))
    assert hero.view["calls"] == []


@pytest.mark.parametrize(("face", "hp", "sanity"), [(4, 12, 12), (3, 7, 10)])
def test_only_a_failure_costs_what_was_named(face, hp, sanity):
    hero = Agent()
    hero.dice.will_show(5)
    answered(hero, [face], stats=["agility", "perception"], damage="1d6", sanity=2)
    assert (hero.hp[0], hero.sanity[0]) == (hp, sanity)


def test_under_the_house_rule_only_called_rolls_earn_and_mark():
    hero = shooter(7, house={"earning_rolls": "called"})
    assert "practice" in hero.do("roll", skill="pistols", dice=[8]).flags
    assert (hero.pools, hero.used) == ({}, set())
    answered(hero, [8], skill="pistols")
    answered(hero, [8], stats=["charm"])
    assert hero.pools == {"pistols": 3, "agility": 2, "perception": 1}
    assert hero.used == {"pistols", "agility", "perception", "charm"}


def test_outside_a_session_even_a_called_roll_is_practice():
    hero = shooter(7)
    hero.end_session(0)
    assert (answered(hero, [8], skill="pistols")["xp"], hero.used) == (0, set())


@pytest.mark.parametrize(
    "call",
    [
        {},
        {"skill": "pistols", "stats": ["charm"]},
        {"skill": "pistols", "blind": True, "damage": 1},
        {"skill": "pistols", "blind": True, "sanity": "1d4"},
    ],
)
def test_a_call_asks_for_one_thing_and_a_blind_one_has_no_cost(call):
    with invalid():
        Agent().gm("call_roll", **call)


def test_a_withdrawn_call_cannot_be_answered():
    hero = Agent()
    call = hero.gm("call_roll", skill="sneak")["call"]
    hero.gm("withdraw_call", call=call)
    with invalid("call"):
        hero.do("answer", call=call, dice=[5])


def test_a_blind_call_closes_at_once_and_earns_when_revealed():
    hero = shooter(7)
    hero.dice.will_show(8)
    told = answered(hero, None, skill="pistols", blind=True)
    assert (told.owner.result, hero.view) == ({}, shooter(7).view)
    hero.reveal(told)
    assert (hero.skill("pistols")["xp"], hero.view["calls"]) == (3, [])
