import pytest

from tests.rules.cthulhu_lite.investigator import Investigator, cultist, duel
from tests.rules.harness import refused


def test_a_trained_skill_fails_only_on_a_20():
    assert Investigator(trained=["listen"]).passing_faces(skill="listen") == [*range(1, 20)]


@pytest.mark.parametrize("intelligence", [11, 8])
def test_intelligence_11_and_8_each_train_two_skills(intelligence):
    stats = {"intelligence": intelligence}
    assert Investigator(stats=stats, trained=["will", "melee"]).view["skill_slots"] == 2
    with refused("too_many_skills"):
        Investigator(stats=stats, trained=["will", "melee", "listen"])


@pytest.mark.parametrize(("dice", "loss"), [([15, 3], 2), ([3, 15], 2), ([15, 15], 2), ([3, 3], 0)])
def test_failing_either_of_two_saves_costs_the_loss_once(dice, loss):
    hero = Investigator()
    told = hero.do("horror", saves=2, loss=2, dice=dice)
    assert (told["dice"], told["success"], hero.sanity) == (dice, not loss, (100 - loss, 100))


def test_a_12_against_the_handguns_dc_and_failed_toughness_kill():
    hero, foe = duel()
    assert hero.shoot(by_gm=True, dice=[5, 12, 10])["outcome"] == "killed"
    assert foe.status == "dead"


def test_a_13_against_the_handguns_dc_deals_two_wounds():
    hero, foe = duel()
    assert hero.shoot(dice=[5, 13])["outcome"] == "wounded"
    assert (foe.status, foe.wounds) == ("active", (2, 10))


def test_one_failed_save_against_a_loss_of_ten():
    hero = Investigator()
    hero.do("horror", saves=1, loss=10, dice=[10])
    assert hero.sanity == (90, 100)


def test_intelligence_3_trains_one_skill_and_wisdom_12_gives_120_sanity():
    hero = Investigator(stats={"intelligence": 3, "wisdom": 12}, trained=["listen"])
    assert (hero.view["skill_slots"], hero.sanity) == (1, (120, 120))


def test_untrained_at_10_passes_on_9_and_fails_on_10():
    assert Investigator().passing_faces(skill="listen") == [*range(1, 10)]


def test_two_and_two_wounds_kill_constitution_4():
    hero, foe = duel(cultist(stats={"constitution": 4}))
    assert [hero.shoot(dice=[5, 13])["outcome"] for _ in range(2)] == ["wounded", "killed"]
    assert (foe.status, foe.wounds) == ("dead", (4, 4))


def test_the_odds_of_a_trained_handgun_against_an_ordinary_body():
    hero, _ = duel()
    odds = hero.odds("attack", by_gm=True, target="foe", weapon="Cheap handgun")
    assert (odds["killed"], odds["wounded"]) == pytest.approx((0.3135, 0.38))
