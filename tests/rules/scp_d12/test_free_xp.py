import pytest

from tests.rules.harness import refused
from tests.rules.scp_d12.agent import Agent


@pytest.fixture
def hero():
    """Missed one shot, and has 10 free XP to place."""
    hero = Agent()
    hero.do("roll", skill="pistols", dice=[2])
    hero.end_session(free_xp=10)
    return hero


@pytest.mark.parametrize(
    ("action", "body", "used"),
    [
        ("roll", {"skill": "lying", "dice": [12]}, {"lying", "wisdom", "charm", "empathy"}),
        ("roll", {"skill": "lying", "dice": [1]}, {"lying", "wisdom", "charm", "empathy"}),
        ("check", {"stats": ["charm", "wisdom"], "dice": [1]}, {"charm", "wisdom"}),
        ("damage", {"amount": 1}, {"willpower", "toughness"}),
        ("sanity_damage", {"amount": 1}, set()),
    ],
)
def test_what_counts_as_used(action, body, used):
    hero = Agent()
    hero.do(action, **body)
    assert hero.used == used


def test_an_owed_roll_marks_its_stats():
    hero = Agent()
    hero.do("sanity_damage", amount=12)
    hero.do("resolve", due="breakdown", dice=[9])
    assert hero.used == {"willpower", "composure"}


def test_damage_between_sessions_marks_nothing(hero):
    hero.do("damage", amount=1)
    assert hero.used == {"pistols", "agility", "perception"}


def test_free_xp_in_a_skill_brings_nothing_to_its_stats(hero):
    hero.do("allocate", skills={"pistols": 6}, stats={"agility": 1})
    assert (hero.pools, hero.view["free_xp"]) == ({"pistols": 6, "agility": 1}, 3)


def test_free_xp_goes_only_to_what_was_used_or_the_gm_marks(hero):
    body = {"skills": {"sneak": 1}, "stats": {"charm": 2, "agility": 3}}
    with refused("not_used"):
        hero.do("allocate", **body)
    hero.gm("mark", skills=["sneak"], stats=["charm"])
    hero.do("allocate", **body)
    assert hero.pools == {"sneak": 1, "charm": 2, "agility": 3}


def test_no_more_is_placed_than_was_awarded(hero):
    with refused("not_enough_xp"):
        hero.do("allocate", skills={"pistols": 6}, stats={"agility": 5})


def test_the_next_session_forfeits_unplaced_xp_and_clears_the_marks(hero):
    hero.do("allocate", skills={"pistols": 6})
    assert hero.game.free_xp.unplaced(hero.sheet) == 4
    told = hero.start_session()
    assert (told["amount"], told.table.text) == (4, "")
    assert (hero.view["free_xp"], hero.used, hero.pools) == (0, set(), {"pistols": 6})


def test_spreading_shares_evenly_with_the_odd_point_to_the_smallest_pool(hero):
    hero.grant(agility=1, pistols=2)
    hero.do("spread")
    assert hero.pools == {"agility": 1 + 3, "pistols": 2 + 3, "perception": 4}
    with refused("not_enough_xp"):
        hero.do("spread")


def test_nothing_can_be_spread_when_nothing_was_used():
    idler = Agent()
    idler.end_session(free_xp=5)
    with refused("not_used"):
        idler.do("spread")
