"""The odds, against icepool's own reckoning of the rules."""

import itertools

import icepool
import pytest

from tests.rules.cthulhu_lite.investigator import Investigator, cultist, duel


def check(target, penalty=0):
    return icepool.d20.map(lambda face: face != 20 and face + penalty < target)


def chance(target, penalty=0, times=1):
    passes = times @ check(target, penalty).if_else(1, 0)
    return pytest.approx(float(passes.probability(times)))


@pytest.mark.parametrize("wisdom", [1, 2, 10, 18, 20])
def test_checks_and_horror_at_any_penalty_and_number_of_rolls(wisdom):
    hero = Investigator(stats={"wisdom": wisdom}, trained=["listen"])
    for penalty, times in itertools.product([-20, -3, 0, 1, 9, 20], [1, 2, 5]):
        how = {"penalty": penalty, "times": times}
        untrained = {"success": chance(wisdom, **how)}
        assert hero.odds("check", skill="will", **how) == untrained
        assert hero.odds("check", stat="wisdom", **how) == untrained
        assert hero.odds("horror", saves=times, loss=1, penalty=penalty) == untrained
        assert hero.odds("check", skill="listen", **how) == {"success": chance(20, **how)}


def test_the_chances_on_the_sheet():
    view = Investigator(stats={"wisdom": 13}, trained=["listen"]).view
    assert view["stats"]["wisdom"]["chance"] == chance(13)
    assert view["skills"]["will"]["chance"] == chance(13)
    assert view["skills"]["listen"]["chance"] == chance(20)


def test_powers_and_rituals():
    hero = Investigator(stats={"charisma": 14}, trained=["occult"])
    hero.gm("add_power", name="Sight", checks=3)
    hero.gm("add_ritual", name="Ward", checks=2, penalty=4)
    assert hero.view["powers"][0]["chance"] == chance(14, 0, 3)
    assert hero.view["rituals"][0]["chance"] == chance(20, 4, 2)
    assert hero.odds("use_power", power="Sight", penalty=2) == {"success": chance(14, 2, 3)}
    assert hero.odds("perform_ritual", ritual="Ward", penalty=2) == {"success": chance(20, 6, 2)}


@pytest.mark.parametrize("survivor_wounded", [False, True])
@pytest.mark.parametrize(("wounds_so_far", "fatal"), [(3, False), (4, True)])
def test_every_way_that_an_attack_can_go(survivor_wounded, wounds_so_far, fatal):
    house = {"survivor_wounded": survivor_wounded}
    hero, foe = duel(cultist(stats={"constitution": 6}), house=house)
    foe.gm("damage", amount=wounds_so_far)

    def outcome(hits, blow, endures):
        if not hits:
            return "miss"
        if not blow:
            return "killed" if fatal else "wounded"
        return "survived" if endures and not (fatal and survivor_wounded) else "killed"

    aims = {"firearms": 20, "melee": 10}
    for skill, dc, penalty in itertools.product(aims, [1, 13, 21], [-12, 0, 4]):
        exact = icepool.map(outcome, check(aims[skill], penalty), icepool.d20 < dc, check(6))
        weapon = {"skill": skill, "damage_dc": dc, "wounds": 2}
        odds = hero.odds("attack", by_gm=True, target="foe", weapon=weapon, penalty=penalty)
        ways = ("miss", "wounded", "survived", "killed")
        assert odds == pytest.approx({way: float(exact.probability(way)) for way in ways})


def test_a_players_odds_say_nothing_of_the_target():
    hero, _ = duel()
    odds = hero.odds("attack", target="foe", weapon="Cheap handgun", penalty=3)
    assert odds == {"hit": chance(20, 3)}
