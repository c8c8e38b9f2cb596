import pytest

from tests.rules.cthulhu_lite.investigator import Investigator
from tests.rules.harness import forbidden, invalid

RITUAL = {"name": "Summons", "checks": 2, "penalty": 3, "tools": "Chalk", "mishap": "It answers"}


def occultist(**choices):
    hero = Investigator(**choices)
    hero.gm("add_ritual", **RITUAL)
    return hero


@pytest.mark.parametrize(("dice", "success"), [([13, 1, 13], True), ([1, 14, 1], False)])
def test_a_power_needs_every_one_of_its_psychic_checks(dice, success):
    hero = Investigator(stats={"charisma": 14})
    power = hero.gm("add_power", name="Far sight", checks=3)["power"]
    assert hero.do("use_power", power=power, dice=dice)["success"] is success


@pytest.mark.parametrize(
    ("dice", "penalty", "success"), [([16, 16], 0, True), ([16, 17], 0, False), ([16, 1], 1, False)]
)
def test_a_ritual_checks_occult_with_its_own_penalty_and_any_other(dice, penalty, success):
    told = occultist(trained=["occult"]).do(
        "perform_ritual", ritual="Summons", dice=dice, penalty=penalty
    )
    assert (told["success"], "modifier" in told.flags) == (success, bool(penalty))


def test_the_gm_is_shown_the_mishap_only_on_a_failure():
    hero = occultist()
    passed, failed = (hero.do("perform_ritual", ritual="Summons", dice=[1, d]) for d in (6, 7))
    assert "It answers" not in str(vars(passed.gm))
    assert "It answers" in failed.gm.text


@pytest.mark.parametrize("from_library", [True, False])
def test_the_mishap_never_reaches_the_owner(from_library):
    hero = Investigator()
    hero.stock("ritual", **RITUAL)
    taught = hero.gm("give", listing="Summons") if from_library else hero.gm("add_ritual", **RITUAL)
    failed = hero.do("perform_ritual", ritual="Summons", dice=[20, 20])
    seen = f"{vars(taught.owner)} {vars(failed.owner)} {hero.view} {hero.working}"
    assert "Chalk" in seen
    assert "It answers" not in seen
    assert "mishap" not in seen.lower()
    assert hero.gm_view["rituals"][0]["mishap"] == "It answers"


def test_a_ritual_is_not_a_power():
    with invalid("power"):
        occultist().do("use_power", power="Summons")


@pytest.mark.parametrize("action", ["add_power", "add_ritual", "forget"])
def test_only_a_gm_gives_or_takes_them(action):
    with forbidden():
        occultist().do(action, name="Summons")


def test_forgetting_one_leaves_the_rest():
    hero = occultist()
    hero.gm("give", listing="Psychometry")
    hero.gm("forget", known="Summons")
    assert (hero.view["rituals"], len(hero.view["powers"])) == ([], 1)
