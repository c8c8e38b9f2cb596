import os

from django.core.files.uploadedfile import SimpleUploadedFile

from blackfile.tasks import tidy
from tests.casefiles.cabinet import at
from tests.characters.pictures import picture
from tests.support.api import Game


def test_an_upload_is_served_to_those_who_can_read_it_in_a_file(
    cabinet, gm, player, other, outsider
):
    upload = cabinet.upload("Autopsy [1] ||.pdf", b"%PDF-1.7")

    def fetchers():
        return [c.name for c in (gm, player, other, outsider) if cabinet.may_fetch(c, upload)]

    file = cabinet.write(body=upload["markdown"])
    assert fetchers() == ["gm"]
    gm.patch(at(file), readers=["ana"])
    assert fetchers() == ["gm", "ana"]
    assert [each["name"] for each in player.get(at(file))["uploads"]] == ["Autopsy [1] ||.pdf"]
    gm.patch(at(file), body="Lost.")
    assert fetchers() == ["gm"]


def test_naming_anothers_upload_gives_no_right_to_it(cabinet, gm, player, other):
    theirs, gms = cabinet.picture(by=other), cabinet.picture()
    both = theirs["markdown"] + gms["markdown"]
    assert cabinet.shared(body=both, by=player)["uploads"] == []
    cabinet.write(body=both)
    player.post(f"{Game(player).path}files/", title="Elsewhere", body=both)
    assert not any(
        cabinet.may_fetch(*each) for each in ((player, theirs), (player, gms), (gm, theirs))
    )


def test_a_pictures_name_is_told_only_to_its_owner(cabinet, player):
    upload = cabinet.picture("the butler did it.png")
    file = cabinet.shared(body=upload["markdown"])
    assert "butler" not in player.send("GET", at(file)).text
    assert "butler" not in str(player.send("GET", f"uploads/{upload['id']}/").headers)


def test_a_browsers_copy_is_checked_each_time(cabinet, gm, player):
    upload = cabinet.picture()
    file, path = cabinet.shared(body=upload["markdown"]), f"/uploads/{upload['id']}/"
    first = player.browser.get(path)
    assert first["Cache-Control"] == "private, no-cache"
    again = {"If-None-Match": first["ETag"]}
    assert player.browser.get(path, headers=again).status_code == 304
    gm.patch(at(file), audience="gm")
    assert player.browser.get(path, headers=again).status_code == 404


def test_the_same_content_is_one_upload_but_only_for_one_owner(cabinet, gm, player):
    ids = [cabinet.upload("a.png", picture(), by)["id"] for by in (gm, gm, player)]
    assert ids[0] == ids[1] != ids[2]


def test_uploading_through_the_page(cabinet, player):
    path = f"/{cabinet.path}uploads/"
    receipt = player.browser.post(path, {"file": SimpleUploadedFile("map.png", picture())}).text
    assert cabinet.listed(player, "uploads")[0]["markdown"] in receipt
    assert "map.webp" in player.browser.get(path).text


def test_only_its_owner_deletes_it_and_only_once_no_file_uses_it(cabinet, gm, player, other):
    upload = cabinet.picture()
    file, path = cabinet.write(body=upload["markdown"], readers=["ana"]), f"uploads/{upload['id']}/"
    assert [each.refused("DELETE", path).status for each in (gm, player, other)] == [409, 403, 404]
    gm.patch(at(file), body="")
    gm.call("DELETE", path)
    assert not cabinet.may_fetch(gm, upload)


def test_there_is_a_limit_to_what_one_can_store(cabinet, player, monkeypatch):
    monkeypatch.setattr("casefiles.uploads.commands.MOST_STORED", 10)
    cabinet.upload("a.txt", b"123456", player)
    assert player.send_file(f"{cabinet.path}uploads/", "b.txt", b"654321").status_code == 409


def test_tidying_removes_only_old_content_that_nothing_names(cabinet, gm, tmp_path):
    kept, old, fresh = (cabinet.picture() for _ in range(3))
    running = cabinet.start_import({"Note.md": "Text."})
    for upload in (old, fresh):
        gm.call("DELETE", f"uploads/{upload['id']}/")
    folder = tmp_path / cabinet.game.id
    (folder / "stray folder").mkdir()
    for name in (kept["id"], old["id"], running["id"], "stray folder"):
        os.utime(folder / name, (0, 0))
    tidy()
    left = {path.name for path in folder.iterdir()}
    assert left == {kept["id"], fresh["id"], running["id"], "stray folder"}
