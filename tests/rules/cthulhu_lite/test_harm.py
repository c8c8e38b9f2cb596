"""Wounds, horror, healing, and what becomes of the lost and the dead."""

import pytest

from rules.cthulhu_lite import GAME
from tests.rules.cthulhu_lite.investigator import Investigator, lost
from tests.rules.harness import forbidden, invalid, refused


def test_wounds_kill_when_they_reach_constitution():
    hero = Investigator()
    seen = [hero.look]
    for amount in (1, 8, 1):
        hero.do("damage", amount=amount)
        seen.append(hero.look)
    assert (seen, hero.status) == (["unhurt", "hurt", "badly_hurt", "dead"], "dead")


def test_wounds_cost_sanity_only_if_a_gm_says_so():
    hero = Investigator()
    hero.do("damage", amount=1)
    hero.gm("damage", amount=1, sanity=3)
    assert hero.sanity == (97, 100)
    with forbidden():
        hero.do("damage", amount=-1, sanity=3)


def test_horror_is_a_will_save_with_its_training_and_penalty():
    hero = Investigator(trained=["will"])
    assert hero.do("horror", saves=1, loss=5, dice=[19])["success"]
    assert not hero.do("horror", saves=1, loss=5, penalty=1, dice=[19])["success"]


def test_a_horrors_loss_may_be_dice_and_is_not_told_to_the_table():
    hero = Investigator()
    hero.dice.will_show(15, 15, 6)
    told = hero.do("horror", saves=2, loss="1d6+1")
    assert (hero.sanity, told["sanity_lost"]) == ((93, 100), 7)
    assert "sanity_lost" not in told.table.result


@pytest.mark.parametrize(
    ("loss", "left", "status"), [(99, 1, "active"), (100, 0, "lost"), (500, 0, "lost")]
)
def test_at_no_sanity_a_character_is_lost(loss, left, status):
    hero = Investigator()
    hero.do("horror", saves=1, loss=loss, dice=[20])
    assert (hero.sanity, hero.status) == ((left, 100), status)


@pytest.mark.parametrize(
    ("action", "body"),
    [("check", {"skill": "will", "dice": [1]}), ("heal", {"sanity": 5}), ("retire", {})],
)
def test_the_lost_are_out_of_play(action, body):
    with refused("not_active"):
        lost().gm(action, **body)


def test_the_gm_makes_the_lost_dead_or_an_npc():
    dead, puppet = lost(), lost()
    dead.gm("kill")
    puppet.gm("make_npc")
    assert (dead.status, puppet.status, puppet.sheet.kind) == ("dead", "active", "npc")
    assert puppet.sheet.is_sound()


def test_only_the_lost_become_npcs_and_only_by_a_gms_hand():
    with refused("not_lost"):
        Investigator().gm("make_npc")
    with forbidden():
        lost().do("make_npc")


@pytest.mark.parametrize(("amount", "wounds", "sanity"), [(2, 1, 97), (50, 0, 100)])
def test_healing_stops_at_no_wounds_and_full_sanity(amount, wounds, sanity):
    hero = Investigator()
    hero.gm("damage", amount=3, sanity=5)
    told = hero.gm("heal", wounds=amount, sanity=amount, means="A night's sleep")
    assert (hero.wounds, hero.sanity) == ((wounds, 10), (sanity, 100))
    assert "A night's sleep" in told.owner.text


def test_healing_needs_a_gm_and_an_amount():
    with forbidden():
        Investigator().do("heal", wounds=1)
    with invalid():
        Investigator().gm("heal", means="Hope")


@pytest.mark.parametrize(
    ("action", "body", "wounds", "sanity"),
    [
        ("damage", {"amount": 30}, 9, 100),
        ("sanity_damage", {"amount": 100}, 0, 1),
        ("kill", {}, 0, 100),
        ("retire", {}, 0, 100),
    ],
)
def test_bringing_back_mends_only_what_would_end_play_again(action, body, wounds, sanity):
    hero = Investigator()
    hero.gm(action, **body)
    hero.gm("bring_back")
    assert (hero.status, hero.wounds[0], hero.sanity[0]) == ("active", wounds, sanity)


def test_the_game_has_no_xp_and_no_recovery():
    assert (GAME.time, GAME.free_xp) == (None, None)
    assert "xp'" not in str(Investigator().gm_view)


def test_healing_shows_its_dice_even_when_they_give_nothing():
    hero = Investigator()
    hero.gm("damage", amount=3, sanity=5)
    hero.dice.will_show(4, 2)
    assert hero.gm("heal", wounds="1d4", sanity="1d6").owner.text.startswith(
        "Ada heals 3 wounds (1d4: [4]) and regains 2 sanity (1d6: [2])."
    )
    hero.dice.will_show(1)
    assert hero.gm("heal", sanity="1d4-1").owner.text.startswith("Ada regains 0 sanity (1d4")
    assert hero.gm("heal", wounds=1).owner.text == "Ada has nothing to heal."


def test_a_horror_takes_one_save_unless_told_otherwise():
    hero = Investigator()
    hero.dice.will_show(10)
    assert (hero.do("horror", loss=3)["dice"], hero.sanity) == ([10], (97, 100))
