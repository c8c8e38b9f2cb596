import pytest
from django.test import Client

from tests.characters.forms import fill_in
from tests.support.site import PASSWORD


def test_a_retired_character_is_out_of_play_until_brought_back(each_game, gm, player):
    character = each_game.character(player)
    assert gm.refused("DELETE", f"characters/{character['id']}/").code == "in_play"
    assert player.act(character, "retire")["character"]["status"] == "retired"
    assert player.cannot(character, "add_item", name="Pipe").code == "not_active"
    assert player.cannot(character, "bring_back").status == 403
    gm.act(character, "bring_back")
    assert gm.sheet(character) == character


def test_a_player_deletes_their_own_draft(each_game, gm, player, other):
    draft = player.post(f"{each_game.path}characters/", name="Vance")
    path = f"characters/{draft['id']}/"
    assert other.refused("DELETE", path).status == 403
    player.call("DELETE", path)
    assert gm.refused("GET", path).status == 404


def test_the_form_hands_a_character_on_or_back_to_the_gm(each_game, gm, player, other):
    character = each_game.character(player)
    form = f"/characters/{character['id']}/hand-over/"
    fill_in(gm, form, {"player": "ben"})
    assert player.cannot(character, "retire").status == 403
    assert "stats" in other.sheet(character)
    fill_in(gm, form, {"player": ""})
    assert (other.sheet(character)["player"], "stats" in other.sheet(character)) == (None, False)


def test_an_npc_or_an_outsider_is_no_part_of_a_hand_over(game, gm, outsider, hero):
    assert gm.cannot(hero, "hand_over", player=outsider.name).attr == "player"
    assert gm.cannot(game.character(kind="npc"), "hand_over", player="ana").status == 409


@pytest.fixture
def spare(each_game):
    return each_game.character(name="Spare")


@pytest.fixture
def invite(each_game, gm, spare):
    return gm.post(f"{each_game.path}invites/", character=spare["id"])


def test_an_invite_with_a_character_works_once(player, outsider, spare, invite):
    outsider.post(f"invites/{invite['code']}/accept/")
    assert (outsider.sheet(spare)["player"], "stats" in outsider.sheet(spare)) == ("zed", True)
    assert player.refused("POST", f"invites/{invite['code']}/accept/").status == 404


def test_a_gm_checking_the_link_does_not_take_the_character(gm, player, spare, invite):
    assert gm.browser.post(invite["url"]).status_code == 302
    assert gm.sheet(spare)["player"] is None
    player.post(f"invites/{invite['code']}/accept/")
    assert gm.sheet(spare)["player"] == "ana"


def test_a_newcomer_lands_on_the_sheet(gm, spare, invite):
    phone = Client()
    assert "Spare" in phone.get(invite["url"]).text
    page = phone.post(invite["url"], {"username": "Sam", "password": PASSWORD}, follow=True)
    assert page.redirect_chain == [(f"/characters/{spare['id']}/", 302)]
    assert (page.status_code, gm.sheet(spare)["player"]) == (200, "Sam")


def test_an_invite_never_takes_a_character_from_its_player(each_game, gm, outsider, spare, invite):
    gm.act(spare, "hand_over", player="ana")
    outsider.post(f"invites/{invite['code']}/accept/")
    assert gm.sheet(spare)["player"] == "ana"
    refused = gm.refused("POST", f"{each_game.path}invites/", {"character": spare["id"]})
    assert (refused.status, refused.attr) == (400, "character")
