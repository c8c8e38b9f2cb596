import pytest

from tests.casefiles.cabinet import at, names


def bodies(caller, file):
    numbers = [each["number"] for each in caller.get(at(file, "versions/"))["results"]]
    return [caller.get(at(file, f"versions/{number}/"))["body"] for number in numbers]


@pytest.fixture
def file(cabinet, gm):
    return gm.patch(at(cabinet.shared(body="First draft.")), body="Second thoughts.")


def test_a_restored_version_is_the_newest_and_loses_nothing(cabinet, gm, player, file):
    assert gm.post(at(file, "versions/1/restore/"))["body"] == "First draft."
    assert bodies(gm, file) == ["First draft.", "Second thoughts.", "First draft."]
    assert (cabinet.found(player, "draft"), cabinet.found(player, "thoughts")) == (["The Well"], [])


def test_the_pages_compare_and_restore(gm, file):
    assert f"/{at(file, 'versions/1/')}" in gm.browser.get(f"/{at(file, 'versions/')}").text
    page = gm.browser.get(f"/{at(file, 'versions/1/')}").text
    assert "First draft." in page
    assert "Second thoughts." in page
    gm.browser.post(f"/{at(file, 'versions/1/')}")
    assert gm.get(at(file))["body"] == "First draft."


def test_saving_the_same_text_or_sharing_makes_no_version(gm, file):
    assert gm.patch(at(file), body="Second thoughts.", audience="gm", version=1)["version"] == 2


def test_history_is_for_those_who_may_edit(player, file):
    for tail in ("versions/", "versions/1/", "versions/99/"):
        assert player.refused("GET", at(file, tail)).status == 403
        assert player.browser.get(f"/{at(file, tail)}").status_code == 403
    assert player.refused("POST", at(file, "versions/1/restore/")).status == 403
    assert not {"version", "updated_at", "aliases", "readers"} & set(player.get(at(file)))


@pytest.mark.parametrize("number", [0, 3, 10**30])
def test_a_version_that_never_was(gm, file, number):
    assert gm.refused("GET", at(file, f"versions/{number}/")).status == 404


def test_the_api_refuses_an_edit_of_an_old_version(gm, file):
    refused = gm.refused("PATCH", at(file), {"body": "Mine.", "version": 1})
    assert (refused.status, refused.code) == (409, "stale")
    assert gm.get(at(file))["body"] == "Second thoughts."


def test_two_people_saving_in_the_editor_lose_neither_version(game, gm, outsider, file):
    game.seat(outsider, "gm")
    form, editor = {"title": "The Well", "body": "Mine."}, f"/{at(file, 'edit/')}"
    clash = outsider.browser.post(editor, {**form, "version": 1}).text
    assert "gm saved this file while you were writing" in clash
    assert gm.get(at(file))["body"] == "Second thoughts."
    assert bodies(gm, file) == ["Mine.", "Second thoughts.", "First draft."]
    outsider.browser.post(editor, {**form, "version": 2})
    assert gm.get(at(file))["body"] == "Mine."
    assert "Second thoughts." in bodies(gm, file)


def test_restoring_an_old_title_keeps_links_to_the_new_one(cabinet, gm, file):
    gm.patch(at(file), title="The Pit")
    linking = cabinet.write("Farm", "[[The Pit]]")
    gm.post(at(file, "versions/1/restore/"))
    assert names(gm.get(at(linking))["links"]) == ["The Well"]
