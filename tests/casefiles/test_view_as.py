"""Looking as a player shows a GM none of that player's private writing."""

import pytest

from tests.casefiles.cabinet import at


@pytest.fixture
def look(game, gm, player):
    prefix = f"/as/{game.member_id(player)}"
    return lambda path: gm.browser.get(f"{prefix}/{path}")


def test_a_private_note_is_nowhere(cabinet, gm, player, hero, look):
    farm, picture = cabinet.shared("Farm", "[[Diary]]"), cabinet.picture("canary.png", by=player)
    body = f"Water. [[Farm]] [[Reyes]] {picture['markdown']}"
    note = cabinet.write("Canary", body, by=player, aliases=["Diary"], tags=["mine"])
    player.call("DELETE", at(cabinet.write("Canary, binned", by=player)))
    shelves = [f"files/?{query}" for query in ("", "shelf=bin", "shelf=notes", "tag=mine")]
    lists = ("", "uploads/", "search/?q=water", "link-names/?q=can", *shelves)
    for path in (at(farm), f"characters/{hero['id']}/", *(cabinet.path + tail for tail in lists)):
        for page in (look(path), gm.browser.get(f"/{path}")):
            assert page.status_code == 200
            assert "canary" not in page.text.lower()
            assert note["id"] not in page.text
    for tail in ("", "edit/", "share/", "versions/", "versions/1/"):
        assert look(at(note, tail)).status_code == 404
    assert look(f"uploads/{picture['id']}/").status_code == 404


def test_nor_is_what_a_shared_note_said_while_it_was_private(cabinet, player, look):
    note = cabinet.write("Canary", "canary", by=player)
    player.patch(at(note), title="Theory", body="Fit to print.", audience="table")
    assert "Fit to print." in look(at(note)).text
    for tail in ("versions/", "versions/1/"):
        assert look(at(note, tail)).status_code == 403


def test_nor_a_note_that_was_shared_and_then_binned(cabinet, player, look):
    note = cabinet.shared("Regret", by=player)
    player.call("DELETE", at(note))
    assert look(at(note)).status_code == 404
    assert "Regret" not in look(f"{cabinet.path}files/?shelf=bin").text


def test_looking_leaves_a_file_unread(cabinet, player, look):
    picture = cabinet.picture()
    page = look(at(cabinet.shared(body=picture["markdown"]))).text
    assert f'/uploads/{picture["id"]}/"' in page
    assert look(f"uploads/{picture['id']}/").status_code == 200
    assert cabinet.titles(player, shelf="new") == ["The Well"]
