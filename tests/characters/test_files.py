import hashlib

import pytest

from tests.characters.forms import fill_in, open_form
from tests.characters.seen import everything_shown


@pytest.fixture
def path(hero):
    return f"characters/{hero['id']}/"


def test_each_text_reaches_only_its_readers(each_game, gm, player, other):
    character = each_game.character(player)
    path = f"characters/{character['id']}/"
    gm.patch(path, gm_notes="CANARY", biography="Born at sea")
    written = player.patch(path, notes="Trust nobody")
    assert (written["biography"], written["notes"]) == ("Born at sea", "Trust nobody")
    assert "CANARY" in gm.browser.get(f"/{path}").text
    own = str(written) + everything_shown(player, each_game, character)
    assert not any(word in own for word in ("CANARY", "gm_notes", "GM's notes"))
    others = everything_shown(other, each_game, character)
    assert not any(word in others for word in ("CANARY", "Born at sea", "Trust nobody"))


def test_a_player_writes_only_their_own_part(player, other, path):
    assert player.refused("PATCH", path, {"gm_notes": "Mine"}).status == 403
    assert other.refused("PATCH", path, {"notes": "Mine"}).status == 403
    assert player.browser.get(f"/{path}write/gm_notes/").status_code == 404
    assert player.browser.post(f"/{path}write/notes/", {"gm_notes": "Mine"}).status_code == 403


@pytest.mark.parametrize(
    "body", [{}, {"notes": "a\0"}, {"notes": "x" * 20_001}, {"description": "Only NPCs have one"}]
)
def test_bad_text_is_refused(gm, path, body):
    assert gm.refused("PATCH", path, body).status == 400


def test_a_write_over_text_that_has_changed_is_refused(gm, player, path):
    player.patch(path, notes="First")
    was = hashlib.sha256(b"First").hexdigest()
    gm.patch(path, notes="Second", was=was)
    assert player.refused("PATCH", path, {"notes": "Third", "was": was}).code == "stale"
    assert player.get(path)["notes"] == "Second"


def test_the_form_keeps_lines_catches_a_clash_and_can_clear(gm, player, path):
    address = f"/{path}write/biography/"
    left_open = open_form(gm, address)
    fill_in(player, address, {"biography": "One\r\n\r\n<b>Two</b>"})
    assert left_open.send(gm, {"biography": "Mine"}).status_code == 409
    fill_in(gm, address)
    assert player.get(path)["biography"] == "One\n\n<b>Two</b>"
    assert "<b>Two" not in player.browser.get(f"/{path}").text
    fill_in(player, address, {"biography": ""})
    assert player.get(path)["biography"] == ""
