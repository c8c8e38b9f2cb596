import pytest

from tests.rules.harness import refused
from tests.rules.scp_d12.agent import POWER_ARMOUR, Agent


def test_damage_takes_hp_first_and_then_toughness_point_for_point():
    hero = Agent()
    hero.do("damage", amount=12)
    assert (hero.hp, hero.stat("toughness")["lost"]) == ((0, 12), 0)
    hero.do("damage", amount=3)
    assert (hero.hp, hero.stat("toughness")["lost"], hero.status) == ((0, 6), 3, "active")


def test_losing_the_last_point_of_toughness_kills_in_plain_sight():
    hero = Agent()
    hero.do("damage", amount=12)
    told = hero.do("damage", amount=4)
    assert (hero.status, hero.look, hero.view["due"]) == ("dead", "dead", [])
    assert "dies" in told.table.text


def test_armour_postpones_death_by_its_toughness():
    hero = Agent()
    hero.affect(**POWER_ARMOUR)
    hero.do("damage", amount=12 + 7)
    assert hero.status == "active"
    hero.do("damage", amount=1)
    assert hero.status == "dead"


def test_with_no_raw_toughness_left_only_damage_past_zero_kills():
    hero = Agent()
    hero.affect(stats={"toughness": -6})
    assert hero.hp == (6, 6)
    hero.do("damage", amount=6)
    assert hero.status == "active"
    hero.do("damage", amount=1)
    assert hero.status == "dead"


def test_the_unconscious_can_still_be_hurt_and_die():
    hero = Agent()
    hero.do("damage", amount=12)
    hero.do("resolve", due="stay_conscious", dice=[1])
    hero.do("damage", amount=1)
    assert (hero.stat("toughness")["lost"], hero.view["due"]) == (1, [])
    hero.do("damage", amount=3)
    assert hero.status == "dead"


def test_an_npc_simply_drops_at_zero():
    guard = Agent(kind="npc")
    guard.gm("damage", amount=12)
    assert (guard.view["conditions"], guard.view["due"]) == (["unconscious"], [])


@pytest.mark.parametrize(
    ("rule", "lethal", "cost"),
    [("half", True, 3), ("full", True, 5), ("none", True, 0), ("full", False, 0)],
)
def test_lethal_damage_costs_sanity_by_the_house_rule(rule, lethal, cost):
    hero = Agent(house={"lethal_sanity": rule})
    hero.do("damage", amount=5, lethal=lethal)
    assert (hero.hp, hero.sanity) == ((7, 12), (12 - cost, 12))


@pytest.mark.parametrize("cost", [0, 7])
def test_a_gm_may_name_another_sanity_cost(cost):
    hero = Agent()
    hero.gm("damage", amount=5, lethal=True, sanity=cost)
    assert hero.sanity == (12 - cost, 12)


def test_one_blow_can_owe_both_rolls():
    hero = Agent(house={"lethal_sanity": "full"})
    hero.do("damage", amount=12, lethal=True)
    assert sorted(hero.view["due"]) == ["breakdown", "stay_conscious"]


def test_the_table_sees_the_blow_and_only_the_owner_what_is_left():
    told = Agent().do("damage", amount=5, lethal=True)
    assert told.table.result == {"amount": 5, "lethal": True}
    assert "7 of 12" in told.owner.text
    assert "7" not in told.table.text
    assert "sanity" not in told.table.text


def test_sanity_stops_at_zero_and_its_loss_is_private():
    hero = Agent()
    told = hero.do("sanity_damage", amount=50)
    assert (hero.sanity, hero.hp, told.table.text) == ((0, 12), (12, 12), "")


def test_healing_stops_at_the_maximum_and_restores_no_lost_point():
    hero = Agent()
    hero.do("damage", amount=14, lethal=True)
    hero.gm("heal", hp=50, sanity=2)
    assert (hero.hp, hero.sanity, hero.stat("toughness")["lost"]) == ((8, 8), (7, 12), 2)


def test_the_dead_cannot_be_healed():
    hero = Agent()
    told = hero.gm("kill", cause="Rocks fall")
    assert "Rocks fall" in told.table.text
    with refused("not_active"):
        hero.gm("heal", hp=5)


def test_hospital_ends_bleeding_and_poison():
    hero = Agent()
    hero.gm("condition", name="bleeding", on=True, damage=1)
    hero.gm("condition", name="poisoned", on=True)
    assert sorted(hero.view["conditions"]) == ["bleeding", "poisoned"]
    hero.gm("condition", name="hospital", on=True)
    assert hero.view["conditions"] == ["hospital"]


def test_a_character_looks_worse_as_they_are_hurt():
    hero = Agent()
    looks = [hero.look]
    for amount in (1, 11):
        hero.do("damage", amount=amount)
        looks.append(hero.look)
    hero.do("resolve", due="stay_conscious", dice=[1])
    assert [*looks, hero.look] == ["unhurt", "hurt", "badly_hurt", "down"]


def test_putting_on_armour_makes_nobody_look_hurt():
    hero = Agent()
    hero.affect(**POWER_ARMOUR)
    assert hero.look == "unhurt"


def test_a_healed_character_looks_unhurt_when_an_ending_penalty_raises_the_maximum():
    hero = Agent()
    hero.affect(stats={"toughness": -2}, minutes=90)
    hero.do("damage", amount=1)
    hero.wait(100)
    assert (hero.hp, hero.look) == ((8, 12), "unhurt")


def test_damage_may_be_dice():
    hero = Agent()
    hero.dice.will_show(2, 3)
    assert hero.do("damage", amount="2d6", lethal=True)["amount"] == 5
    assert (hero.hp, hero.sanity) == ((7, 12), (9, 12))
