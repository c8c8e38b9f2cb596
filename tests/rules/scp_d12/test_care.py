import pytest

from tests.rules.harness import invalid, refused
from tests.rules.scp_d12.agent import POWER_ARMOUR, Agent


def patient(*care, **choices):
    """Has lost a point of toughness and of charm, has a quirk priced at 7, and can pay."""
    hero = Agent(**choices)
    hero.do("damage", amount=13)
    hero.gm("trauma", quirk="Mute", losses={"charm": 1}, price=7)
    hero.grant(wisdom=50, agility=2, sneak=50)
    for name in care:
        hero.gm("condition", name=name, on=True)
    return hero


@pytest.mark.parametrize(
    ("stat", "right", "wrong"),
    [("toughness", "hospital", "therapy"), ("charm", "therapy", "hospital")],
)
def test_toughness_needs_hospital_and_the_rest_therapy(stat, right, wrong):
    with refused("not_in_care"):
        patient(wrong).do("restore", stat=stat, pay={"wisdom": 6})
    hero = patient(right)
    hero.do("restore", stat=stat, pay={"wisdom": 6})
    assert (hero.stat(stat)["value"], hero.stat(stat)["lost"]) == (4, 0)


@pytest.mark.parametrize(
    ("rule", "prices"), [("doubling", [2, 3, 6]), ("powers_of_three", [2, 5, 14])]
)
def test_each_point_costs_half_its_rank_rounded_up(rule, prices):
    hero = patient("therapy", house={"stat_prices": rule})
    hero.gm("trauma", quirk="Numb", losses={"empathy": 3})
    paid = [hero.do("restore", stat="empathy", pay={"wisdom": price})["price"] for price in prices]
    assert (paid, hero.stat("empathy")["value"]) == (prices, 4)


def test_points_lost_below_rank_one_cost_as_much_as_the_first():
    hero = Agent()
    hero.affect(**POWER_ARMOUR)
    hero.do("damage", amount=12 + 6)
    assert [(loss["points"], loss["price"]) for loss in hero.view["losses"]] == [(6, 2)]


def test_the_price_is_paid_from_any_mix_of_stats_pools():
    hero = patient("hospital")
    hero.do("restore", stat="toughness", pay={"wisdom": 4, "agility": 2})
    assert hero.pools == {"wisdom": 46, "sneak": 50}
    assert hero.skill("sneak")["value"] == 1


def test_a_skills_pool_cannot_pay():
    with invalid("pay.sneak"):
        patient("hospital").do("restore", stat="toughness", pay={"sneak": 6})


@pytest.mark.parametrize("pay", [{}, {"wisdom": 5}, {"wisdom": 7}, {"wisdom": 3, "agility": 3}])
def test_the_payment_must_be_exact_and_covered(pay):
    with refused():
        patient("hospital").do("restore", stat="toughness", pay=pay)


def test_only_a_lost_point_can_be_restored():
    with refused("nothing_lost"):
        patient("therapy").do("restore", stat="wisdom", pay={"wisdom": 12})


def test_nothing_is_treated_during_an_encounter():
    hero = patient("therapy")
    hero.open_encounter()
    with refused("in_encounter"):
        hero.do("restore", stat="charm", pay={"wisdom": 6})
    with refused("in_encounter"):
        hero.do("remove_quirk", quirk="Mute", pay={"wisdom": 7})


def test_a_gm_may_set_another_price_with_a_reason():
    hero = patient("hospital")
    with invalid(saying="reason"):
        hero.gm("restore", stat="toughness", price=0)
    told = hero.gm("restore", stat="toughness", price=0, reason="Cybernetic repair")
    assert (told["price"], hero.stat("toughness")["lost"]) == (0, 0)
    assert "Cybernetic repair" in told.owner.text


def test_restoring_a_stat_leaves_the_quirk():
    hero = patient("therapy")
    hero.do("restore", stat="charm", pay={"wisdom": 6})
    assert [quirk["text"] for quirk in hero.view["quirks"]] == ["Mute"]


def test_a_quirk_needs_therapy_and_its_own_price():
    with refused("not_in_care"):
        patient("hospital").do("remove_quirk", quirk="Mute", pay={"wisdom": 7})
    hero = patient("therapy")
    hero.do("remove_quirk", quirk="Mute", pay={"wisdom": 5, "agility": 2})
    assert (hero.view["quirks"], hero.pools) == ([], {"wisdom": 45, "sneak": 50})
    assert hero.stat("charm")["lost"] == 1
