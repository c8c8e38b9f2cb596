import pytest

from tests.rules.harness import refused
from tests.rules.scp_d12.agent import Agent, shooter


@pytest.mark.parametrize(
    ("rule", "prices"),
    [
        ("doubling", [3, 6, 12, 24, 48, 96, 192]),
        ("powers_of_three", [3, 9, 27, 81, 243, 729, 2187]),
    ],
)
def test_a_stat_is_bought_a_rank_at_a_time_up_to_eight(rule, prices):
    hero = Agent(stats={"charm": 1}, house={"stat_prices": rule})
    hero.grant(charm=10_000)
    assert [hero.do("buy", stat="charm")["price"] for _ in prices] == prices
    assert hero.pools == {"charm": 10_000 - sum(prices)}
    assert (hero.stat("charm")["natural"], hero.stat("charm")["price"]) == (8, None)
    with refused("cap_reached"):
        hero.do("buy", stat="charm")


def test_a_rank_is_paid_for_only_from_its_own_pool():
    hero = shooter(5)
    hero.grant(pistols=19, agility=100, rifles=100)
    with refused("not_enough_xp", saying="20"):
        hero.do("buy", skill="pistols")
    hero.grant(pistols=1)
    hero.do("buy", skill="pistols")
    assert (hero.skill("pistols")["rank"], hero.pools) == (6, {"agility": 100, "rifles": 100})


def test_a_doubled_stat_discounts_twice():
    assert shooter(6, stats={"agility": 7, "perception": 2}).skill("pistols")["price"] == 64 - 16


def test_lost_points_and_permanent_penalties_shrink_the_discount():
    hero = shooter(6)
    hero.gm("trauma", quirk="Flinches", losses={"agility": 1})
    hero.affect(permanent=True, stats={"perception": -2})
    hero.affect(stats={"agility": -2})
    assert hero.skill("pistols")["price"] == 64 - (3 + 3 + 2)


def test_a_boost_to_a_skill_leaves_its_price():
    hero = shooter(5)
    hero.affect(permanent=True, skills={"pistols": 5})
    assert hero.skill("pistols")["price"] == 20


def test_a_house_may_let_skills_reach_twelve():
    hero = shooter(10, house={"skill_cap": 12})
    hero.grant(pistols=10_000)
    assert [hero.do("buy", skill="pistols")["price"] for _ in range(2)] == [1024 - 12, 2048 - 12]
    with refused("cap_reached"):
        hero.do("buy", skill="pistols")


def test_lowering_the_cap_takes_away_no_rank():
    hero = shooter(11, house={"skill_cap": 12})
    hero.change_house(skill_cap=10)
    skill = hero.skill("pistols")
    assert (skill["rank"], skill["value"], skill["price"]) == (11, 11, None)


def test_buying_toughness_raises_the_maximum_and_heals_nothing():
    hero = Agent()
    hero.grant(toughness=24)
    told = hero.do("buy", stat="toughness")
    assert hero.hp == (12, 14)
    assert told.table.text == ""


def test_a_gm_can_empty_a_pool_but_not_overdraw_it():
    hero = Agent()
    hero.grant(charm=5)
    with refused("not_enough_xp"):
        hero.gm("adjust_xp", stat="charm", amount=-6, reason="A slip")
    told = hero.gm("adjust_xp", stat="charm", amount=-5, reason="A slip")
    assert hero.pools == {}
    assert "A slip" in told.owner.text
    assert told.table.text == ""
