"""What each game tells a recap: which rolls stood out, and which numbers to chart."""

from functools import reduce
from operator import getitem

import pytest

from tests.rules.cthulhu_lite.investigator import Investigator, draft
from tests.rules.scp_d12.agent import shooter


@pytest.mark.parametrize(
    ("dice", "stands_out"),
    [([1], True), ([12], True), ([1, 1], True), ([6, 6], True), ([2], False), ([1, 6], False)],
)
def test_an_agents_roll_stands_out_at_the_best_or_worst_of_its_dice(dice, stands_out):
    hero = shooter(5, tagged=True)
    told = hero.do("roll", skill="pistols", dice=dice)
    assert bool(hero.game.drama(told.owner.result)) == stands_out


def test_it_stands_out_more_the_further_it_is_from_the_target():
    def drama(rank, face):
        hero = shooter(rank)
        return hero.game.drama(hero.do("roll", skill="pistols", dice=[face]).owner.result)

    assert drama(8, 12) > drama(2, 12)
    assert drama(2, 1) > drama(8, 1)


@pytest.mark.parametrize(("dice", "drama"), [([2, 19], 0), ([1, 19], 1), ([1, 20], 2)])
def test_an_investigators_roll_stands_out_for_each_1_and_20(dice, drama):
    hero = Investigator()
    assert hero.game.drama(hero.do("check", skill="will", times=2, dice=dice).owner.result) == drama


def test_rolling_stats_is_no_drama():
    hero = draft()
    hero.dice.will_show(*[1] * 18)
    assert hero.game.drama(hero.do("roll_stats").owner.result) == 0


@pytest.mark.parametrize(
    ("hero", "worst"),
    [(shooter(1), {"HP": 12 - 3, "Sanity": 12 - 2}), (Investigator(), {"Wounds": 3, "Sanity": 98})],
)
def test_a_vitals_worst_is_its_value_after_harm(hero, worst):
    before = hero.sheet.model_dump()
    hero.do("damage", amount=3)
    hero.do("sanity_damage", amount=2)
    sheets = before, hero.sheet.model_dump()
    assert worst == {
        vital.label: vital.worst(*(reduce(getitem, vital.path, sheet) for sheet in sheets))
        for vital in hero.game.vitals
    }
