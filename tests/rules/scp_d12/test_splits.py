import pytest

from tests.rules.harness import refused
from tests.rules.scp_d12.agent import Agent


def earn(hero, skill, xp):
    """Every skill here is at rank 1, so an 11 makes the modifier the margin."""
    return hero.do("roll", skill=skill, dice=[11], modifier=xp)


def legal(roll):
    return {frozenset(split.items()) for split in roll["splits"]}


def ways(*splits):
    return {frozenset(split.items()) for split in splits}


def test_the_first_spare_goes_to_the_doubled_stat_however_full_its_pool():
    hero = Agent()
    hero.grant(perception=20)
    assert earn(hero, "rifles", 1)["splits"] == [{"perception": 1}]


def test_the_doubled_stat_need_not_come_first_in_the_formula():
    hero = Agent(invented=[{"name": "Haggling", "formula": ["wisdom", "charm", "charm"]}])
    assert earn(hero, "haggling", 4)["splits"] == [{"charm": 3, "wisdom": 1}]


@pytest.mark.parametrize(
    ("stats", "pools", "xp", "default"),
    [
        pytest.param({}, {}, 2, {"agility": 1, "strength": 1}, id="the first spare counts"),
        pytest.param({}, {"strength": 2}, 2, {"agility": 2}, id="smallest pool"),
        pytest.param({}, {"strength": 1}, 2, {"agility": 2}, id="formula order"),
        pytest.param(
            {"agility": 5}, {"strength": 1}, 2, {"agility": 1, "strength": 1}, id="least missing"
        ),
        pytest.param(
            {}, {"strength": 1}, 5, {"agility": 3, "strength": 2}, id="the even shares count"
        ),
    ],
)
def test_the_default_for_the_second_spare(stats, pools, xp, default):
    hero = Agent(stats=stats)
    hero.grant(**pools)
    roll = earn(hero, "acrobatics", xp)
    assert roll["split"] == default
    assert len(roll["splits"]) == 2


@pytest.mark.parametrize(
    ("stats", "pools", "xp", "only"),
    [
        pytest.param({}, {"strength": 2, "toughness": 1}, 1, {"agility": 1}, id="smallest pool"),
        pytest.param(
            {},
            {"strength": 9, "toughness": 5},
            2,
            {"agility": 1, "toughness": 1},
            id="one spare each",
        ),
        pytest.param({"agility": 3}, {}, 1, {"agility": 1}, id="least missing"),
        pytest.param(
            {"strength": 8, "agility": 7}, {}, 2, {"toughness": 1, "agility": 1}, id="capped last"
        ),
        pytest.param(
            {"agility": 8}, {"strength": 1, "toughness": 1}, 1, {"agility": 1}, id="pool before cap"
        ),
        pytest.param(
            {}, {"strength": 9}, 6, {"strength": 2, "toughness": 2, "agility": 2}, id="no spare"
        ),
    ],
)
def test_three_stats_leave_no_choice_without_a_full_tie(stats, pools, xp, only):
    hero = Agent(stats=stats)
    hero.grant(**pools)
    roll = earn(hero, "athletics", xp)
    assert (roll["split"], roll["splits"]) == (only, [only])


def test_a_full_tie_is_the_players_choice_and_defaults_to_formula_order():
    roll = earn(Agent(), "athletics", 2)
    assert roll["split"] == {"strength": 1, "toughness": 1}
    assert legal(roll) == ways(
        {"strength": 1, "toughness": 1},
        {"strength": 1, "agility": 1},
        {"toughness": 1, "agility": 1},
    )


def test_only_the_tied_stats_are_a_choice():
    hero = Agent()
    hero.grant(strength=1, toughness=1)
    assert legal(earn(hero, "athletics", 2)) == ways(
        {"agility": 1, "strength": 1}, {"agility": 1, "toughness": 1}
    )


def test_a_player_swaps_between_legal_splits_as_often_as_they_like():
    hero = Agent()
    earn(hero, "acrobatics", 2)
    assert hero.view["other_splits"] == [{"agility": 2}]
    hero.do("resplit", split={"agility": 2, "strength": 0})
    assert hero.pools == {"acrobatics": 2, "agility": 2}
    hero.do("resplit", split={"agility": 1, "strength": 1})
    assert hero.pools == {"acrobatics": 2, "agility": 1, "strength": 1}


@pytest.mark.parametrize("split", [{"agility": 3}, {"agility": 1}, {"agility": 1, "charm": 1}, {}])
def test_a_swap_cannot_make_lose_or_misplace_xp(split):
    hero = Agent()
    earn(hero, "acrobatics", 2)
    with refused():
        hero.do("resplit", split=split)


def test_the_choice_outlasts_what_changes_no_xp():
    hero = Agent()
    earn(hero, "acrobatics", 2)
    hero.do("roll", skill="sneak", dice=[2])
    hero.do("damage", amount=3)
    hero.wait(600)
    hero.do("resplit", split={"agility": 2})
    assert hero.pools == {"acrobatics": 2, "agility": 2}


@pytest.mark.parametrize(
    "change",
    [
        pytest.param(lambda hero: hero.do("buy", skill="acrobatics"), id="a purchase"),
        pytest.param(lambda hero: hero.grant(charm=1), id="an adjustment"),
        pytest.param(lambda hero: earn(hero, "diplomacy", 1), id="another roll"),
    ],
)
def test_the_choice_closes_when_xp_next_changes(change):
    hero = Agent()
    earn(hero, "acrobatics", 2)
    change(hero)
    with refused():
        hero.do("resplit", split={"agility": 2})


def test_there_is_nothing_to_swap_before_a_roll():
    with refused("stale"):
        Agent().do("resplit", split={"agility": 2})
