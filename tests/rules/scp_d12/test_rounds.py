import pytest

from tests.rules.harness import invalid
from tests.rules.scp_d12.agent import Agent

DRAIN = {"toughness_drain": True}


def fighter(**choices):
    hero = Agent(**choices)
    hero.open_encounter()
    return hero


def rounds_until_gone(hero, key):
    for rounds in range(1, 30):
        hero.end_round()
        if not hero.view[key]:
            return rounds
    return None


def test_a_round_does_nothing_to_the_unharmed():
    hero = fighter(house=DRAIN)
    before = hero.sheet
    assert (hero.end_round().gm.text, hero.sheet) == ("", before)


def test_bleeding_and_poison_both_hurt_each_round_and_cost_no_sanity():
    hero = fighter()
    hero.gm("condition", name="bleeding", damage=2)
    hero.gm("condition", name="poisoned", damage=1)
    hero.end_round()
    hero.end_round()
    assert (hero.hp, hero.sanity) == ((6, 12), (12, 12))


@pytest.mark.parametrize("house", [{}, DRAIN])
def test_one_can_bleed_to_death(house):
    hero = fighter(house=house)
    hero.do("damage", amount=15)
    hero.gm("condition", name="bleeding", damage=1)
    told = hero.end_round()
    assert (hero.status, hero.view["due"]) == ("dead", [])
    assert told.gm.text.endswith("Ada dies.")


def test_each_round_at_no_hp_owes_one_roll_until_the_character_passes_out():
    hero = fighter()
    hero.do("damage", amount=12)
    hero.do("resolve", due="stay_conscious", dice=[12])
    for _ in range(2):
        hero.end_round()
        assert hero.view["due"] == ["stay_conscious"]
    hero.do("resolve", due="stay_conscious", dice=[1])
    hero.end_round()
    assert (hero.view["due"], hero.stat("toughness")["lost"]) == ([], 0)


def test_the_drain_takes_a_point_of_toughness_each_round_at_no_hp():
    hero = fighter(house=DRAIN)
    hero.do("damage", amount=12)
    hero.do("resolve", due="stay_conscious", dice=[1])
    for lost in (1, 2, 3):
        hero.end_round()
        assert (hero.stat("toughness")["lost"], hero.status) == (lost, "active")
    hero.end_round()
    assert hero.status == "dead"


@pytest.mark.parametrize(("face", "rounds"), [(4, 4), (3, None)], ids=["rounds", "minutes"])
def test_rounds_count_down_only_a_panic_that_lasts_rounds(face, rounds):
    hero = fighter()
    hero.do("sanity_damage", amount=12)
    hero.do("resolve", due="breakdown", dice=[face])
    assert rounds_until_gone(hero, "panic") == rounds


@pytest.mark.parametrize("on", [True, False])
def test_an_effect_lasts_its_rounds_even_while_off(on):
    hero = fighter()
    hero.gm("switch_effect", effect=hero.affect(stats={"charm": 2}, rounds=3), on=on)
    assert rounds_until_gone(hero, "effects") == 3


def test_the_clocks_next_minute_does_not_cut_rounds_short_in_an_encounter():
    hero = fighter()
    hero.affect(stats={"charm": 2}, rounds=3)
    hero.end_round()
    hero.wait(1)
    assert rounds_until_gone(hero, "effects") == 2


@pytest.mark.parametrize(("rounds", "minutes"), [(1, 1), (10, 1), (11, 2)])
def test_outside_an_encounter_rounds_end_with_the_minute_in_which_they_run_out(rounds, minutes):
    hero = Agent()
    hero.affect(stats={"charm": 2}, rounds=rounds)
    hero.wait(minutes - 1)
    assert hero.stat("charm")["value"] == 6
    hero.wait(1)
    assert hero.stat("charm")["value"] == 4


def test_rounds_left_when_an_encounter_ends_run_out_on_the_clock():
    hero = fighter()
    hero.affect(stats={"charm": 2}, rounds=12)
    hero.end_round()
    hero.end_round()
    hero.end_encounter()
    hero.wait(1)
    assert hero.view["effects"] == []


def test_only_the_gm_hears_that_a_hidden_effect_has_run_out():
    hero = fighter()
    hero.affect("Spores", secret={"note": "Inside", "all": -1}, rounds=1)
    told = hero.end_round()
    assert told.owner.text == ""
    assert "Spores" in told.gm.text


@pytest.mark.parametrize("other", [{"minutes": 5}, {"permanent": True}])
def test_an_effect_has_one_duration(other):
    with invalid():
        Agent().affect(rounds=3, **other)
