"""What the sheet of SCP d12 offers and explains."""

import pytest

from rules.scp_d12 import GAME
from tests.characters.forms import Buttons


def sheet_page(caller, character):
    return caller.browser.get(f"/characters/{character['id']}/").text


@pytest.mark.parametrize(("ending", "status"), [("kill", "dead"), ("retire", "retired")])
def test_a_sheet_out_of_play_offers_nothing_that_is_refused(game, gm, player, hero, ending, status):
    game.start()
    for gift in ("Service pistol", "Ballistic vest", "Sedative", "Radio", "Tremor"):
        gm.act(hero, "give", listing=gift)
    gm.act(hero, "condition", name="therapy")
    player.act(hero, "propose_skill", name="Juggling")
    player.act(hero, "roll", skill="pistols", dice=[9])
    gm.post(f"{game.path}encounters/", characters=[hero["id"]])
    in_play = {"attack", "equip", "use_item", "resplit", "restore", "drop_proposal", "damage"}
    assert in_play <= Buttons(sheet_page(player, hero)).actions

    gm.act(hero, ending)
    assert Buttons(sheet_page(player, hero)).actions == {"rename"}
    for action in Buttons(sheet_page(gm, hero)).actions:
        assert status in GAME.actions[action].statuses, action


def test_a_draft_offers_nothing_that_is_refused(game, gm, player):
    draft = player.post(f"{game.path}characters/", name="Kit")
    gm.act(draft, "give", listing="Ballistic vest")
    offered = Buttons(sheet_page(gm, draft)).actions
    assert {"equip", "count_item", "approve"} <= offered
    assert [action for action in offered if "draft" not in GAME.actions[action].statuses] == []


def test_the_owner_and_the_gm_are_told_that_bleeding_stops_recovery(game, gm, player, other, hero):
    gm.act(hero, "damage", amount=5)
    gm.act(hero, "condition", name="bleeding")
    assert "None returns while bleeding" in sheet_page(player, hero)
    assert "No HP returns while bleeding" in gm.browser.get(f"/{game.path}").text
    assert "bleeding" not in sheet_page(other, hero)


def test_a_risen_maximum_is_told_from_a_wound(game, gm, player, hero):
    def explained():
        screen = gm.browser.get(f"/{game.path}").text
        return "Not a wound" in sheet_page(player, hero), "maximum HP rose" in screen

    assert explained() == (False, False)
    gm.act(hero, "give", listing="Ballistic vest")
    assert explained() == (True, True)
    gm.act(hero, "damage", amount=1)
    assert explained() == (False, False)


def test_a_quirk_is_shown_under_its_traumas_name(gm, player, hero):
    gm.act(hero, "draw_trauma", trauma="The passenger")
    assert "<strong>The passenger:</strong> Consults someone" in sheet_page(player, hero)
