import pytest

from tests.rules.scp_d12.agent import POWER_ARMOUR, Agent


def battered(**choices):
    """At 1 HP and 1 sanity."""
    hero = Agent(**choices)
    hero.do("damage", amount=hero.hp[0] - 1)
    hero.do("sanity_damage", amount=hero.sanity[0] - 1)
    return hero


def current(hero):
    return hero.hp[0], hero.sanity[0]


@pytest.mark.parametrize(("rule", "hp", "sanity"), [("literal", 8, 6), ("averaged", 5, 4)])
def test_each_full_hour_gives_the_house_rules_rate(rule, hp, sanity):
    hero = battered(
        stats={"toughness": 6, "willpower": 5, "composure": 3}, house={"recovery": rule}
    )
    hero.wait(59)
    assert current(hero) == (1, 1)
    told = hero.wait(1)
    assert current(hero) == (1 + hp, 1 + sanity)
    assert (told["hp"], told["sanity"], told.table.result) == (hp, sanity, {})


def test_each_gauge_counts_its_own_minutes():
    hero = Agent()
    hero.do("damage", amount=10)
    hero.wait(40)
    hero.do("sanity_damage", amount=10)
    hero.wait(20)
    assert current(hero) == (8, 2)
    hero.wait(40)
    assert current(hero) == (8, 8)


def test_more_damage_does_not_restart_the_count():
    hero = Agent()
    hero.do("damage", amount=5)
    hero.wait(59)
    hero.do("damage", amount=5)
    hero.wait(1)
    assert hero.hp == (8, 12)


@pytest.mark.parametrize("filled_by", ["rest", "healing"])
def test_the_count_is_zero_whenever_a_gauge_is_full(filled_by):
    hero = Agent()
    hero.do("damage", amount=1)
    hero.wait(110 if filled_by == "rest" else 50)
    if filled_by == "healing":
        hero.gm("heal", hp=1)
    hero.do("damage", amount=10)
    hero.wait(59)
    assert hero.hp == (2, 12)
    hero.wait(1)
    assert hero.hp == (8, 12)


def test_the_dead_do_not_recover():
    hero = battered()
    hero.gm("kill")
    hero.wait(600)
    assert current(hero) == (1, 1)


def test_an_encounter_pauses_both_counts_for_those_in_it():
    fighter, bystander = battered(), battered()
    for hero in (fighter, bystander):
        hero.wait(40)
        hero.open_encounter(taking_part=hero is fighter)
        hero.wait(30)
        hero.end_encounter()
        hero.wait(19)
    assert (current(fighter), current(bystander)) == ((1, 1), (7, 7))
    fighter.wait(1)
    assert current(fighter) == (7, 7)


@pytest.mark.parametrize("name", ["bleeding", "poisoned"])
def test_bleeding_and_poison_pause_only_the_count_for_hp(name):
    hero = battered()
    hero.wait(40)
    hero.gm("condition", name=name, on=True)
    hero.wait(600)
    hero.gm("condition", name=name, on=False)
    hero.wait(19)
    assert current(hero) == (1, 12)
    hero.wait(1)
    assert current(hero) == (7, 12)


@pytest.mark.parametrize(("minutes", "hp"), [(59, 1 + 6), (60, 1 + 10)])
def test_an_effect_ends_after_an_hour_that_completes_on_the_same_minute(minutes, hp):
    hero = battered()
    hero.affect(minutes=minutes, **POWER_ARMOUR)
    hero.wait(60)
    assert hero.hp == (hp, 12)


def test_hours_after_an_effect_ends_use_the_new_rate():
    hero = battered(stats={"toughness": 8})
    hero.affect(minutes=90, stats={"toughness": -6})
    hero.wait(120)
    assert hero.hp == (1 + 4 + 10, 20)


def test_the_count_starts_at_the_minute_when_a_maximum_rises():
    hero = Agent()
    hero.affect(minutes=30, stats={"toughness": -2})
    hero.wait(89)
    assert hero.hp == (8, 12)
    hero.wait(1)
    assert hero.hp == (12, 12)


def test_lost_points_never_come_back_with_time_even_in_care():
    hero = Agent()
    hero.do("damage", amount=14)
    hero.gm("trauma", quirk="Mute", losses={"charm": 1})
    hero.gm("condition", name="hospital", on=True)
    hero.gm("condition", name="therapy", on=True)
    hero.wait(50 * 365 * 24 * 60)
    assert (hero.hp, hero.stat("toughness")["lost"], hero.stat("charm")["lost"]) == ((8, 8), 2, 1)
