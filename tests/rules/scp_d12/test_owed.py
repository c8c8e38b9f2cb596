import pytest

from tests.rules.harness import refused
from tests.rules.scp_d12.agent import Agent


def at_zero_hp(**choices):
    hero = Agent(**choices)
    hero.do("damage", amount=hero.hp[0])
    return hero


def at_zero_sanity(**choices):
    hero = Agent(**choices)
    hero.do("sanity_damage", amount=hero.sanity[0])
    return hero


@pytest.mark.parametrize("due", ["stay_conscious", "breakdown"])
def test_nothing_is_owed_above_zero(due):
    hero = Agent()
    hero.do("damage", amount=11)
    hero.do("sanity_damage", amount=11)
    with refused("not_due"):
        hero.do("resolve", due=due, dice=[9])
    with refused("not_due"):
        hero.gm("waive", due=due)


@pytest.mark.parametrize(("face", "conditions"), [(6, []), (5, ["unconscious"])])
def test_staying_conscious_is_a_roll_of_twice_willpower(face, conditions):
    hero = at_zero_hp(stats={"willpower": 3})
    roll = hero.do("resolve", due="stay_conscious", dice=[face])
    assert roll.table.result["total"] == face + 6
    assert (hero.view["conditions"], hero.view["due"]) == (conditions, [])


def test_more_damage_owes_another_roll_but_only_one_at_a_time():
    hero = at_zero_hp()
    hero.do("damage", amount=1)
    assert hero.view["due"] == ["stay_conscious"]
    hero.do("resolve", due="stay_conscious", dice=[9])
    assert hero.view["due"] == []
    hero.do("damage", amount=1)
    assert hero.view["due"] == ["stay_conscious"]


@pytest.mark.parametrize(
    "rise",
    [
        pytest.param(lambda hero: hero.gm("heal", hp=1), id="healed"),
        pytest.param(lambda hero: hero.wait(60), id="rested"),
    ],
)
def test_rising_above_zero_lets_the_roll_lapse_and_wakes_the_unconscious(rise):
    owing, out_cold = at_zero_hp(), at_zero_hp()
    out_cold.do("resolve", due="stay_conscious", dice=[1])
    rise(owing)
    rise(out_cold)
    assert (owing.view["due"], out_cold.view["conditions"]) == ([], [])


def test_healing_the_mind_wakes_nobody():
    hero = at_zero_hp()
    hero.do("resolve", due="stay_conscious", dice=[1])
    hero.gm("heal", sanity=1)
    assert hero.view["conditions"] == ["unconscious"]


def test_one_breakdown_is_owed_and_stays_owed_until_it_is_waived():
    hero = at_zero_sanity()
    hero.do("sanity_damage", amount=1)
    hero.wait(600)
    assert (hero.sanity, hero.view["due"]) == ((12, 12), ["breakdown"])
    hero.gm("waive", due="breakdown")
    assert (hero.view["due"], hero.view["conditions"]) == ([], [])


def test_no_new_breakdown_is_owed_until_the_panic_is_over():
    hero = at_zero_sanity()
    hero.do("resolve", due="breakdown", dice=[9])
    hero.do("sanity_damage", amount=1)
    hero.wait(1)
    assert hero.view["due"] == []
    hero.do("sanity_damage", amount=1)
    assert hero.view["due"] == ["breakdown"]


@pytest.mark.parametrize(
    ("rule", "willpower", "composure", "length"),
    [("grouped", 5, 2, 5), ("grouped", 8, 8, 1), ("literal", 5, 2, 9), ("literal", 4, 4, 12)],
)
def test_the_length_of_a_panic_follows_the_house_rule(rule, willpower, composure, length):
    hero = at_zero_sanity(
        stats={"willpower": willpower, "composure": composure}, house={"panic": rule}
    )
    roll = hero.do("resolve", due="breakdown", dice=[9])
    assert roll["total"] == 9 + willpower + composure
    assert roll["panic"] == {"length": length, "unit": "rounds"}


@pytest.mark.parametrize(
    ("choices", "face", "minutes"),
    [
        pytest.param({}, 9, 1, id="4 rounds"),
        pytest.param({"stats": {"willpower": 1, "composure": 1}}, 12, 1, id="10 rounds"),
        pytest.param({"house": {"panic": "literal"}}, 9, 2, id="12 rounds"),
        pytest.param({}, 3, 4, id="4 minutes"),
    ],
)
def test_a_panic_ends_with_the_minute_in_which_it_runs_out(choices, face, minutes):
    hero = at_zero_sanity(**choices)
    hero.do("resolve", due="breakdown", dice=[face])
    hero.wait(minutes - 1)
    assert hero.view["conditions"] == ["panicked"]
    hero.wait(1)
    assert hero.view["conditions"] == []


def test_after_a_failed_breakdown_sanity_cannot_rise_until_the_encounter_ends():
    hero = at_zero_sanity()
    hero.open_encounter(taking_part=False)
    hero.do("resolve", due="breakdown", dice=[3])
    hero.wait(600)
    assert hero.sanity == (0, 12)
    with refused():
        hero.gm("heal", sanity=1)
    hero.end_encounter()
    hero.gm("heal", sanity=1)
    assert hero.sanity == (1, 12)


def test_sanity_can_rise_after_a_success_or_a_failure_before_the_encounter():
    passed, failed_earlier = at_zero_sanity(), at_zero_sanity()
    passed.open_encounter()
    passed.do("resolve", due="breakdown", dice=[4])
    failed_earlier.do("resolve", due="breakdown", dice=[3])
    failed_earlier.open_encounter()
    for hero in (passed, failed_earlier):
        hero.gm("heal", sanity=1)
        assert hero.sanity == (1, 12)


def test_a_trauma_pays_the_debt_with_a_quirk_and_lost_points():
    hero = at_zero_sanity()
    hero.do("resolve", due="breakdown", dice=[3])
    told = hero.gm("trauma", quirk="Counts doors", losses={"composure": 1, "charm": 2})
    assert (hero.view["due"], hero.view["quirks"][0]["text"]) == ([], "Counts doors")
    assert (hero.sanity, hero.stat("charm")["value"]) == ((0, 11), 2)
    assert hero.skill("diplomacy")["value"] == 1
    assert told.table.text == ""


@pytest.mark.parametrize(("permanent", "lost"), [(False, 3), (True, 5)])
def test_a_traumas_loss_is_cut_to_the_lasting_value_minus_one(permanent, lost):
    hero = Agent()
    hero.affect(permanent=permanent, stats={"charm": 2})
    for _ in range(2):
        hero.gm("trauma", quirk="Mute", losses={"charm": 9})
        assert hero.stat("charm")["lost"] == lost
