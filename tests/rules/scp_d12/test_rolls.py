import pytest

from tests.rules.harness import refused
from tests.rules.scp_d12.agent import Agent, shooter


@pytest.mark.parametrize(
    ("face", "modifier", "total", "success", "xp"),
    [
        (6, 0, 11, False, 0),
        (7, 0, 12, True, 0),
        (8, 0, 13, True, 1),
        (2, 12, 19, True, 7),
        (11, -12, 4, False, 0),
    ],
)
def test_twelve_succeeds_and_the_margin_is_xp(face, modifier, total, success, xp):
    hero = shooter(5)
    roll = hero.do("roll", skill="pistols", dice=[face], modifier=modifier)
    assert (roll["total"], roll["success"], roll["xp"]) == (total, success, xp)
    assert hero.skill("pistols")["xp"] == xp


def test_a_roll_uses_the_skills_value_and_not_its_rank():
    hero = shooter(5)
    hero.affect(skills={"pistols": 3})
    hero.do("damage", amount=13)
    assert hero.do("roll", skill="pistols", dice=[7])["total"] == 7 + 5 + 3 - 1


def test_the_server_rolls_one_d12_for_an_untagged_skill():
    hero = shooter(7)
    hero.dice.will_show(11)
    assert hero.do("roll", skill="pistols")["dice"] == [11]


@pytest.mark.parametrize(
    "body", [{"dice": [3, 4]}, {"dice": [3, 4], "pool": "2d6"}, {"pool": "2d6"}]
)
def test_only_a_tag_skill_rolls_two_dice(body):
    hero = shooter(7)
    hero.dice.will_show(3, 4)
    with refused("not_tagged"):
        hero.do("roll", skill="pistols", **body)


@pytest.mark.parametrize(
    ("rank", "body", "dice"),
    [
        (3, {}, [5]),
        (4, {}, [5, 2]),  # A tie.
        (7, {}, [5, 2]),
        (7, {"modifier": -4}, [5]),
        (7, {"pool": "d12"}, [5]),
        (2, {"pool": "2d6"}, [5, 2]),
    ],
)
def test_a_tag_skill_rolls_the_likelier_dice_unless_the_player_picks(rank, body, dice):
    hero = shooter(rank, tagged=True)
    hero.dice.will_show(5, 2)
    assert hero.do("roll", skill="pistols", **body)["dice"] == dice


def test_double_six_always_succeeds():
    roll = shooter(1, tagged=True).do("roll", skill="pistols", dice=[6, 6], modifier=-12)
    assert (roll["total"], roll["success"], roll["xp"]) == (1, True, 0)


@pytest.mark.parametrize(
    ("double_one_fails", "dice", "success", "xp"),
    [
        (True, [1, 1], False, 0),
        (False, [1, 1], True, 3),
        (False, [1], False, 0),
        (True, [2], True, 3),
    ],
)
def test_the_house_decides_only_whether_double_one_fails(double_one_fails, dice, success, xp):
    hero = shooter(10, tagged=True, house={"double_one_fails": double_one_fails})
    roll = hero.do("roll", skill="pistols", dice=dice, modifier=3)
    assert (roll["success"], roll["xp"]) == (success, xp)


def test_pools_fill_at_a_cap_too():
    hero = shooter(10, stats={"agility": 8, "perception": 8})
    hero.do("roll", skill="pistols", dice=[5])
    assert hero.pools == {"pistols": 3, "agility": 2, "perception": 1}


@pytest.mark.parametrize(
    ("stats", "face", "modifier", "total", "success"),
    [
        (["willpower"], 2, 0, 12, True),
        (["willpower", "charm"], 4, 0, 11, False),
        (["willpower", "charm"], 4, 1, 12, True),
        (["willpower"], 1, 5, 16, False),
        (["charm"], 12, -12, 4, True),
    ],
)
def test_a_check_adds_two_stats_or_twice_one(stats, face, modifier, total, success):
    hero = Agent(stats={"willpower": 5, "charm": 2})
    check = hero.do("check", stats=stats, dice=[face], modifier=modifier)
    assert (check["total"], check["success"]) == (total, success)


def test_a_check_uses_values_and_earns_nothing():
    hero = Agent()
    hero.affect(stats={"strength": 3})
    assert hero.do("check", stats=["strength"], dice=[11])["total"] == 11 + 2 * 7
    assert hero.pools == {}


def test_outside_a_session_rolls_are_practice():
    hero = shooter(7)
    hero.end_session(free_xp=0)
    roll = hero.do("roll", skill="pistols", dice=[11])
    hero.gm("roll", skill="pistols", dice=[11])
    hero.do("check", stats=["charm"], dice=[11])
    assert (roll["success"], roll["xp"], hero.pools, hero.used) == (True, 0, {}, set())
    assert "practice" in roll.flags


def test_a_house_may_let_only_the_gms_rolls_earn_and_mark():
    hero = shooter(7, house={"earning_rolls": "called"})
    hero.do("roll", skill="pistols", dice=[8])
    hero.do("check", stats=["charm"], dice=[8])
    assert (hero.pools, hero.used) == ({}, set())
    hero.gm("roll", skill="pistols", dice=[8])
    assert hero.pools == {"pistols": 3, "agility": 2, "perception": 1}
    assert hero.used == {"pistols", "agility", "perception"}


def test_the_table_sees_the_roll_and_only_the_owner_how_its_xp_was_shared():
    roll = shooter(7).do("roll", skill="pistols", dice=[8])
    assert (roll.table.result["dice"], roll.table.result["total"]) == ([8], 15)
    assert "Pistols" in roll.table.text
    assert "Agility" in roll.owner.text
    assert "Agility" not in roll.table.text
    assert not {"split", "splits"} & roll.table.result.keys()


def test_typed_dice_and_a_players_own_modifier_are_flagged():
    hero = shooter(7)
    assert set(hero.do("roll", skill="pistols", dice=[8], modifier=2).flags) == {
        "typed_dice",
        "modifier",
    }
    hero.dice.will_show(8)
    assert hero.gm("roll", skill="pistols", modifier=2).flags == ()


def test_no_condition_forbids_a_roll():
    hero = shooter(7)
    for name in ("unconscious", "panicked", "bleeding", "poisoned"):
        hero.gm("condition", name=name, on=True)
    assert hero.do("roll", skill="pistols", dice=[8])["xp"] == 3
