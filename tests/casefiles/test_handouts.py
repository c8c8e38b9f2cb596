from django.core.files.uploadedfile import SimpleUploadedFile

from tests.casefiles.cabinet import at
from tests.characters.pictures import picture


def held(cabinet, reader):
    return [handout["title"] for handout in cabinet.listed(reader, "handouts")]


def is_on_screen(cabinet, reader):
    return '<dialog class="handout"' in reader.browser.get(f"/{cabinet.path}").text


def test_a_file_opens_for_everyone_and_stays_in_their_collection(cabinet, game, player, other):
    file = cabinet.write("Letter", "Come alone.")
    handout = cabinet.show(file=file["id"])
    assert "Come alone." in other.browser.get(f"/{cabinet.path}log/").text
    assert "Handed out: Letter." in [entry["text"] for entry in game.log(other)]
    player.browser.post(f"/handouts/{handout['id']}/put-away/")
    assert (is_on_screen(cabinet, player), is_on_screen(cabinet, other)) == (False, True)
    assert held(cabinet, player) == cabinet.found(player, "alone") == ["Letter"]
    assert "Letter" in player.browser.get(f"/{cabinet.path}handouts/").text


def test_one_player_is_shown_a_picture_and_the_other_learns_nothing(cabinet, game, player, other):
    upload, before = cabinet.picture("killer.png"), (game.log(other), cabinet.nudges(other))
    handout = cabinet.show(picture=upload["id"], caption="A face", to=["ana"])
    assert (held(cabinet, player), held(cabinet, other)) == (["A face"], [])
    assert (is_on_screen(cabinet, player), is_on_screen(cabinet, other)) == (True, False)
    assert (cabinet.may_fetch(player, upload), cabinet.may_fetch(other, upload)) == (True, False)
    assert (game.log(other), cabinet.nudges(other)) == before
    assert cabinet.search(other, "face") == []
    assert "killer" not in player.send("GET", f"{cabinet.path}handouts/").text
    for action in ("put-away", "take-back"):
        assert other.refused("POST", f"handouts/{handout['id']}/{action}/").status == 404


def test_what_is_taken_back_is_gone_at_once(cabinet, gm, player, other):
    upload = cabinet.picture()
    file = cabinet.write("Letter", upload["markdown"])
    take_back = f"handouts/{cabinet.show(file=file['id'])['id']}/take-back/"
    before = cabinet.nudges(player)
    assert player.refused("POST", take_back).status == 403
    gm.post(take_back, to=["ana"])
    assert cabinet.nudges(player) > before
    assert (held(cabinet, player), held(cabinet, other)) == ([], ["Letter"])
    assert player.refused("GET", at(file)).status == 404
    assert not is_on_screen(cabinet, player)
    assert not cabinet.may_fetch(player, upload)
    gm.browser.post(f"/{take_back}")
    assert held(cabinet, other) == held(cabinet, gm) == []


def test_showing_it_again_opens_it_again_and_makes_no_copy(cabinet, gm, player):
    file = cabinet.write("Letter")
    player.post(f"handouts/{cabinet.show(file=file['id'])['id']}/put-away/")
    holders = cabinet.listed(gm, "handouts")[0]["holders"]
    assert {each["username"]: each["seen"] for each in holders} == {"ana": True, "ben": False}
    cabinet.show(file=file["id"], to=["ana"])
    assert (is_on_screen(cabinet, player), held(cabinet, player)) == (True, ["Letter"])


def test_a_binned_file_leaves_collections_until_it_is_taken_out(cabinet, gm, player):
    file = cabinet.write("Letter")
    cabinet.show(file=file["id"])
    gm.call("DELETE", at(file))
    assert (is_on_screen(cabinet, player), held(cabinet, player)) == (False, [])
    gm.post(at(file, "unbin/"))
    assert held(cabinet, player) == ["Letter"]


def test_the_dialog_uploads_and_shows_in_one_step(cabinet, gm, player, other):
    show = f"/{cabinet.path}handouts/show/"
    assert 'name="upload"' in gm.browser.get(show).text
    photo = SimpleUploadedFile("IMG_1.png", picture())
    gm.browser.post(show, {"file": "", "upload": photo, "caption": "Tracks", "to": ["", "ben"]})
    assert (held(cabinet, player), held(cabinet, other)) == ([], ["Tracks"])


def test_the_dialog_offers_the_gms_own_pictures(cabinet, gm, player):
    show, plan = f"/{cabinet.path}handouts/show/", cabinet.picture()["id"]
    others = [cabinet.picture(by=player)["id"], cabinet.upload("a.pdf", b"%PDF-1.7")["id"]]
    offered = gm.browser.get(show).text
    assert [f'value="{each}"' in offered for each in (plan, *others)] == [True, False, False]
    gm.browser.post(show, {"file": "", "picture": plan, "caption": "Plan"})
    gm.browser.post(show, {"file": cabinet.write("Letter")["id"], "picture": ""})
    assert held(cabinet, player) == ["Letter", "Plan"]


def test_the_dialog_does_not_choose_between_two_pictures(cabinet, gm):
    both = {"picture": cabinet.picture()["id"], "upload": SimpleUploadedFile("b.png", picture())}
    refused = gm.browser.post(f"/{cabinet.path}handouts/show/", both)
    assert "Choose one file or one picture." in refused.text
    assert (held(cabinet, gm), len(cabinet.listed(gm, "uploads"))) == ([], 1)


def test_what_cannot_be_shown(cabinet, gm, player):
    path, file = f"{cabinet.path}handouts/", cabinet.shared()["id"]
    upload = cabinet.picture()["id"]
    assert player.refused("POST", path, {"file": file}).status == 403
    for body, field in (
        ({}, None),
        ({"file": file, "picture": upload}, None),
        ({"file": cabinet.shared(by=player)["id"]}, "file"),
        ({"picture": cabinet.picture(by=player)["id"]}, "picture"),
        ({"picture": cabinet.upload("a.pdf", b"%PDF-1.7")["id"]}, "picture"),
        ({"picture": upload, "caption": "||secret||"}, "caption"),
        ({"file": file, "to": []}, "to"),
        ({"file": file, "to": ["gm"]}, "to"),
    ):
        refused = gm.refused("POST", path, body)
        assert (refused.status, refused.attr) == (400, field)
    assert held(cabinet, gm) == []
