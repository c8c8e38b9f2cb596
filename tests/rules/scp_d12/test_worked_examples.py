"""The rules' worked examples, in their order. All stats are 4 unless given."""

from itertools import pairwise

import pytest

from tests.rules.harness import refused
from tests.rules.scp_d12.agent import AMULET, POWER_ARMOUR, Agent, draft, shooter


def acrobat_with_total(total):
    hero = Agent(skills={"acrobatics": 5})
    return hero, hero.do("roll", skill="acrobatics", dice=[total - 5])


def strength_and_toughness(hero):
    return hero.stat("strength")["value"], hero.stat("toughness")["value"]


def test_undiscounted_skill_prices_double_from_two():
    left = [draft(skills={"sneak": rank}).view["creation_xp_left"] for rank in range(1, 6)]
    assert [before - after for before, after in pairwise(left)] == [2, 4, 8, 16]


def test_stat_prices_double_from_three():
    prices = [Agent(stats={"charm": rank}).stat("charm")["price"] for rank in range(1, 5)]
    assert prices == [3, 6, 12, 24]


def test_power_armour_takes_an_ordinary_person_to_eight():
    hero = Agent()
    hero.affect(**POWER_ARMOUR)
    assert strength_and_toughness(hero) == (8, 8)


def test_armour_stops_at_ten_and_the_amulet_reaches_twelve():
    hero = Agent(stats={"strength": 8, "toughness": 8})
    hero.affect(**POWER_ARMOUR)
    assert strength_and_toughness(hero) == (10, 10)
    hero.affect(**AMULET)
    assert strength_and_toughness(hero) == (12, 12)


def test_two_xp_never_go_wholly_to_the_single_stat():
    hero, roll = acrobat_with_total(14)
    assert hero.pools["acrobatics"] == 2
    assert sorted(roll["splits"], key=len) == [{"agility": 2}, {"agility": 1, "strength": 1}]
    with refused():
        hero.do("resplit", split={"agility": 0, "strength": 2})


def test_three_xp_give_one_to_each_slot():
    hero, _ = acrobat_with_total(15)
    assert hero.pools == {"acrobatics": 3, "agility": 2, "strength": 1}


def test_the_first_spare_point_goes_to_the_doubled_stat():
    hero, roll = acrobat_with_total(16)
    assert hero.pools == {"acrobatics": 4, "agility": 3, "strength": 1}
    assert roll["splits"] == [{"agility": 3, "strength": 1}]


def test_temporary_armour_changes_no_price():
    hero = Agent(skills={"martial_arts": 5})
    hero.affect(**POWER_ARMOUR)
    assert hero.skill("martial_arts")["price"] == 20
    assert hero.stat("strength")["price"] == 24


def test_a_permanent_boost_discounts_skills_but_leaves_the_stats_price_and_cap():
    hero = Agent(skills={"stealing": 5})
    hero.affect(permanent=True, stats={"willpower": 3})
    assert hero.skill("stealing")["price"] == 17
    assert hero.stat("willpower")["price"] == 24
    hero.grant(willpower=24 + 48 + 96 + 192)
    for _ in range(4):
        hero.do("buy", stat="willpower")
    assert hero.stat("willpower")["natural"] == 8


def test_discounted_skill_prices_run_from_one_to_the_cap():
    prices = [shooter(rank).skill("pistols")["price"] for rank in (1, 4, 5, 9, 10)]
    assert prices == [1, 4, 20, 500, None]
    master = shooter(10)
    master.grant(pistols=5000)
    with refused("cap_reached"):
        master.do("buy", skill="pistols")


def test_a_one_fails_whatever_the_total():
    hero = shooter(10)
    roll = hero.do("roll", skill="pistols", dice=[1], modifier=3)
    assert (roll["total"], roll["success"], roll["xp"], hero.pools) == (14, False, 0, {})


def test_a_twelve_succeeds_whatever_the_total():
    hero = shooter(1)
    roll = hero.do("roll", skill="pistols", dice=[12], modifier=-3)
    assert (roll["total"], roll["success"], roll["xp"], hero.pools) == (10, True, 0, {})


def test_armour_raises_maximum_hp_and_recovery_but_not_current_hp():
    hero = Agent()
    hero.affect(**POWER_ARMOUR)
    assert (hero.hp, hero.view["hp"]["per_hour"]) == ((12, 20), 10)


def test_damage_past_zero_costs_toughness_and_every_skill():
    hero = Agent()
    hero.do("damage", amount=14)
    assert (hero.hp, hero.view["hp"]["per_hour"]) == ((0, 8), 4)
    assert hero.stat("toughness")["value"] == 2
    assert {skill["value"] for skill in hero.view["skills"].values()} == {1 - 2}


def test_restoring_two_points_of_toughness_costs_three_then_six():
    hero = Agent()
    hero.do("damage", amount=14)
    hero.gm("condition", name="hospital", on=True)
    hero.grant(toughness=9)
    assert hero.do("restore", stat="toughness", pay={"toughness": 3})["price"] == 3
    assert hero.do("restore", stat="toughness", pay={"toughness": 6})["price"] == 6
    assert (hero.stat("toughness")["value"], hero.pools) == (4, {})


def test_the_odd_half_hour_counts_towards_the_next_recovery():
    hero = Agent(stats={"willpower": 5})
    hero.do("damage", amount=13)
    hero.wait(90)
    assert hero.hp == (6, 13)
    hero.wait(30)
    assert hero.hp == (12, 13)


def test_a_breakdown_lasts_rounds_on_a_success_and_minutes_with_a_trauma_on_a_failure():
    steady = Agent()
    steady.do("sanity_damage", amount=12)
    broken = steady.fork()
    assert steady.do("resolve", due="breakdown", dice=[4])["panic"] == {
        "length": 4,
        "unit": "rounds",
    }
    assert broken.do("resolve", due="breakdown", dice=[3])["panic"] == {
        "length": 4,
        "unit": "minutes",
    }
    assert (steady.view["due"], broken.view["due"]) == ([], ["trauma"])


def test_a_secret_loads_the_dice_that_the_server_rolls():
    hero = shooter(7)
    hero.affect(secret={"note": "Cursed", "all": -2})
    hero.dice.will_show(9)
    roll = hero.do("roll", skill="pistols")
    assert (roll["dice"], roll["total"], roll["xp"]) == ([7], 14, 2)


def test_typed_dice_stand_and_only_the_gm_hears_of_the_secret_failure():
    hero = shooter(7)
    hero.affect(secret={"note": "Cursed", "all": -2})
    roll = hero.do("roll", skill="pistols", dice=[6])
    assert (roll["total"], roll["success"], roll["xp"]) == (13, True, 1)
    assert "secretly fails" in roll.gm.text
    assert "secret" not in roll.owner.text


def test_two_dice_beat_the_d12_only_above_skill_four():
    chances = [shooter(rank, tagged=True).skill("pistols")["chances"] for rank in (2, 4, 7)]
    assert [c["d12"] for c in chances] == pytest.approx([0.25, 0.417, 0.667], abs=0.0005)
    assert [c["2d6"] for c in chances] == pytest.approx([0.167, 0.417, 0.833], abs=0.0005)


def test_taking_off_armour_never_kills_but_the_next_wound_does():
    hero = Agent()
    armour = hero.affect(**POWER_ARMOUR)
    hero.do("damage", amount=12 + 5)
    hero.do("switch_effect", effect=armour, on=False)
    assert (hero.status, hero.stat("toughness")["value"]) == ("active", 1)
    hero.do("damage", amount=1)
    assert hero.status == "dead"
