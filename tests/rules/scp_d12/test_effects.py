import pytest

from tests.rules.harness import forbidden, invalid, refused
from tests.rules.scp_d12.agent import AMULET, POWER_ARMOUR, Agent, shooter


def affect_with(hero, part, key, mundane, magic):
    for supernatural, amounts in ((False, mundane), (True, magic)):
        for amount in amounts:
            hero.affect(supernatural=supernatural, **{part: {key: amount}})


@pytest.mark.parametrize(
    ("natural", "mundane", "magic", "value"),
    [
        (4, [2, 3], [], 9),
        (4, [4, 4], [], 10),
        (4, [], [7], 11),
        (8, [4], [1], 11),
        (8, [4], [5], 12),
        # Penalties come off after the caps, so a wasted bonus does not soak them up.
        (8, [6, -1], [], 9),
        (8, [6], [6, -3], 9),
        (4, [-9], [], 1),
    ],
)
def test_a_stat_rises_to_ten_by_equipment_and_twelve_by_magic(natural, mundane, magic, value):
    hero = Agent(stats={"charm": natural})
    affect_with(hero, "stats", "charm", mundane, magic)
    assert (hero.stat("charm")["natural"], hero.stat("charm")["value"]) == (natural, value)


def test_equipment_neither_raises_nor_lowers_an_npc_who_is_past_ten():
    monster = Agent(kind="npc", stats={"strength": 11})
    monster.affect(**POWER_ARMOUR)
    assert monster.stat("strength")["value"] == 11


@pytest.mark.parametrize(
    ("cap", "rank", "mundane", "magic", "value"),
    [
        (10, 8, [5], [], 10),
        (12, 8, [5], [], 12),
        (10, 8, [5], [1], 11),
        (10, 8, [], [9], 12),
        (10, 8, [5, -1], [], 9),
        (10, 1, [-4], [], -3),
    ],
)
def test_a_skill_has_the_same_ceilings_and_no_floor(cap, rank, mundane, magic, value):
    hero = shooter(rank, house={"skill_cap": cap})
    affect_with(hero, "skills", "pistols", mundane, magic)
    assert hero.skill("pistols")["value"] == value


def test_a_stat_adds_nothing_to_its_skills_values():
    hero = shooter(5)
    hero.affect(stats={"agility": 4})
    assert hero.skill("pistols")["value"] == 5


def test_a_player_switches_equipment_off_and_on():
    hero = Agent()
    armour = hero.affect(**POWER_ARMOUR)
    hero.do("switch_effect", effect=armour, on=False)
    assert (hero.stat("strength")["value"], hero.view["effects"][0]["on"]) == (4, False)
    hero.do("switch_effect", effect=armour, on=True)
    assert hero.stat("strength")["value"] == 8


def test_only_a_gm_switches_what_is_not_equipment():
    hero = Agent()
    amulet = hero.affect(**AMULET)
    with forbidden():
        hero.do("switch_effect", effect=amulet, on=False)
    hero.gm("switch_effect", effect=amulet, on=False)
    assert hero.stat("strength")["value"] == 4


def test_a_permanent_effect_is_never_switched_or_timed():
    hero = Agent()
    implant = hero.affect(permanent=True, equipment=True, stats={"agility": 1})
    with refused("permanent"):
        hero.gm("switch_effect", effect=implant, on=False)
    with invalid():
        hero.affect(permanent=True, minutes=5)


def test_an_effects_minutes_run_while_it_is_off():
    hero = Agent()
    armour = hero.affect(minutes=30, **POWER_ARMOUR)
    hero.do("switch_effect", effect=armour, on=False)
    hero.wait(29)
    assert hero.view["effects"][0]["minutes_left"] == 1
    told = hero.wait(1)
    assert hero.view["effects"] == []
    assert "Power armour" in told.owner.text


def test_a_falling_maximum_cuts_the_current_value_and_a_rising_one_leaves_it():
    hero = Agent()
    fever = hero.affect(stats={"willpower": -2})
    assert (hero.hp, hero.sanity) == ((10, 10), (8, 8))
    hero.gm("remove_effect", effect=fever)
    assert (hero.hp, hero.sanity) == ((10, 12), (8, 12))


def test_the_working_names_each_term_and_the_limit_that_held():
    hero = Agent(stats={"strength": 8})
    hero.affect(**POWER_ARMOUR)
    working = hero.working["strength"][0]
    assert working.startswith("Strength 10 = 8 natural + 4 Power armour")
    assert "equipment limit" in working
