"""What a round does in SCP d12, in an encounter or from the clock's button."""

import pytest

from tests.sessions.play import Fight, hp, last, npc

pytestmark = pytest.mark.usefixtures("ones")


@pytest.fixture(params=["encounter", "button"])
def one_round(request, game, gm, hero):
    if request.param == "encounter":
        return Fight(game, hero).step
    return lambda: gm.post(f"{game.path}clock/round/")


def test_panic_and_effects_count_down(gm, hero, one_round):
    gm.act(hero, "add_effect", name="Dazed", stats={"agility": -2}, rounds=2)
    gm.act(hero, "sanity_damage", amount=12)
    gm.act(hero, "resolve", due="breakdown", dice=[4])
    left = []
    for _ in range(4):
        one_round()
        sheet = gm.sheet(hero)
        left.append((sheet["panic"] and sheet["panic"]["left"], len(sheet["effects"])))
    assert left == [(3, 1), (2, 0), (1, 0), (None, 0)]


def test_bleeding_hurts_each_round(gm, hero, one_round):
    gm.act(hero, "condition", name="bleeding", damage=2)
    one_round()
    one_round()
    assert hp(gm, hero) == 8


def test_one_roll_is_owed_each_round_at_0_hp(gm, player, hero, one_round):
    gm.act(hero, "damage", amount=12)
    assert player.act(hero, "resolve", due="stay_conscious", dice=[12])["character"]["due"] == []
    one_round()
    one_round()
    assert player.sheet(hero)["due"] == ["stay_conscious"]


def test_the_tenth_round_ends_what_lasts_a_minute(game, gm, hero, one_round):
    gm.act(hero, "add_effect", name="Quick", stats={"agility": 1}, minutes=1)
    for _ in range(9):
        one_round()
    assert (game.clock["minutes"], len(gm.sheet(hero)["effects"])) == (0, 1)
    one_round()
    assert (game.clock["minutes"], len(gm.sheet(hero)["effects"])) == (1, 0)


def test_whoever_bleeds_to_death_does_not_begin_the_round(game, gm, hero):
    fight = Fight(game, hero, npc(game, "Guard", hidden=False))
    gm.act(hero, "condition", name="bleeding", damage=16)
    fight.step(2)
    assert (gm.sheet(hero)["status"], fight.turn) == ("dead", (2, "Guard"))
    assert last(game, "turn")["text"] == "Round 2 begins, with Guard."


def test_the_button_is_the_gms_and_leaves_the_turn(either, gm, player):
    fight = Fight(either, either.character(name="A"), either.character(name="B"))
    assert player.refused("POST", f"{either.path}clock/round/").status == 403
    assert gm.post(f"{either.path}clock/round/")["entry"]["text"] == "A round passes."
    assert fight.turn == (1, "A")
