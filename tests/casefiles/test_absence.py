"""A hidden file looks exactly like one that was never written."""

import re

import pytest

from tests.casefiles.cabinet import at

NOTHING = {"id": "0" * 20}
ENDPOINTS = [
    *(("GET", tail) for tail in ("", "readers/", "versions/", "versions/1/")),
    *(("POST", tail) for tail in ("mark-read/", "unbin/", "shred/", "versions/1/restore/")),
    ("PATCH", ""),
    ("DELETE", ""),
]
PAGES = [
    *(("GET", tail) for tail in ("", "edit/", "share/", "versions/", "versions/1/")),
    *(("POST", tail) for tail in ("edit/", "share/", "bin/", "unbin/", "shred/", "versions/1/")),
]


def plain(response, file=NOTHING):
    text = re.sub(r"\b[A-Za-z0-9]{64}\b", "token", response.text.replace(file["id"], "id"))
    return response.status_code, text


def replies(caller, file):
    api = [caller.send(method, at(file, tail), {"title": 5}) for method, tail in ENDPOINTS]
    pages = [caller.browser.generic(method, f"/{at(file, tail)}") for method, tail in PAGES]
    return [plain(response, file) for response in api + pages]


def test_every_address_of_a_hidden_file_answers_as_for_none(cabinet, gm, player, other, outsider):
    binned = cabinet.shared()
    gm.call("DELETE", at(binned))
    note = cabinet.write(by=other)
    hidden = {
        player: [cabinet.write(), cabinet.write(readers=["ben"]), binned, note],
        gm: [note],
        outsider: [cabinet.shared()],
    }
    for caller, files in hidden.items():
        absent = replies(caller, NOTHING)
        assert {status for status, _ in absent} == {404}
        for file in files:
            assert replies(caller, file) == absent


def test_nothing_that_a_player_sees_changes_when_it_is_written(world_clock, cabinet, player, hero):
    shared = cabinet.shared("Farm", "[[Killer]], [[Killer|the butler]] and [[Reyes]].", tags=["a"])
    lists = ("files/", "files/?shelf=new", "files/?tag=a", "search/?q=killer", "link-names/?q=k")
    paths = [at(shared), cabinet.path, *(cabinet.path + tail for tail in (*lists, "log/"))]

    def seen():
        pages = [plain(player.browser.get(f"/{path}")) for path in paths]
        api = [player.get(path) for path in (*paths, f"characters/{hero['id']}/mentions/")]
        return pages, api, cabinet.nudges(player)

    before = seen()
    cabinet.write("Killer", "[[Farm]] [[Reyes]]", tags=["a"])
    cabinet.write("Reyes", readers=["ben"], aliases=["Farm"])
    assert seen() == before


@pytest.mark.parametrize("what", ["files", "search", "link-names", "uploads", "handouts"])
def test_an_outsider_finds_no_campaign(cabinet, outsider, what):
    assert outsider.refused("GET", f"{cabinet.path}{what}/").status == 404
    assert outsider.browser.get(f"/{cabinet.path}{what}/").status_code == 404
