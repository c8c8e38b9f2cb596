import pytest

from tests.sessions.play import Fight, hp


def forecast(game, **span):
    return game.gm.post(f"{game.path}clock/forecast/", **span)["results"]


@pytest.mark.parametrize(("minutes", "gain"), [(59, 0), (60, 6), (480, 11)])
def test_it_says_what_then_happens(game, gm, hero, minutes, gain):
    gm.act(hero, "damage", amount=11)
    coming = forecast(game, minutes=minutes)
    assert [each["result"]["hp"] for each in coming] == [gain] * bool(gain)
    assert hp(gm, hero) == 1

    seen = len(game.log())
    game.advance(minutes)
    assert hp(gm, hero) == 1 + gain
    assert [each["text"] for each in game.log()[seen + 1 :]] == [each["text"] for each in coming]


def test_the_bleeding_and_those_in_an_encounter_recover_nothing(game, gm, hero):
    fighter = game.character(name="Pike")
    for each in (hero, fighter):
        gm.act(each, "damage", amount=5)
    gm.act(hero, "condition", name="bleeding")
    Fight(game, fighter)
    assert forecast(game, hours=8) == []


def test_it_is_the_gms_and_cthulhu_has_no_recovery(lite, gm, player, investigator):
    gm.act(investigator, "damage", amount=5)
    assert forecast(lite, days=1) == []
    assert player.refused("POST", f"{lite.path}clock/forecast/", {"days": 1}).status == 403
