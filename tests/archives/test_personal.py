"""A player's own export."""

import json

from tests.archives.moving import download, send_archive
from tests.support.zips import unzipped


def mine(caller, game):
    return unzipped(download(caller, f"{game.path}export/mine/"))


def only(members, start, end=""):
    [found] = (v for k, v in members.items() if k.startswith(start) and k.endswith(end))
    return found


def test_it_holds_their_character_as_they_see_it(rich, player):
    members, path = mine(player, rich.game), f"characters/{rich.reyes['id']}/"
    assert json.loads(only(members, "characters/", "sheet.json")) == player.get(path)
    log = [json.loads(line) for line in only(members, "characters/", "log.jsonl").splitlines()]
    assert log == player.get(f"{rich.game.path}log/?character={rich.reyes['id']}")["results"]
    assert only(members, "characters/", ".webp") == download(player, f"{path}portrait/")
    held = b"".join(members.values())
    secrets = (b"replica", b"placebo", b"Lurker", b"statue", b"BINNED")
    assert [secret for secret in secrets if secret in held] == []


def test_it_holds_their_notes_with_their_pictures(scp, player, other):
    members = mine(player, scp.game)
    diary = only(members, "notes/my-diary").decode()
    assert "Dear DIARY." in diary
    picture = members[f"notes/{diary.rpartition('(')[2].partition(')')[0]}"]
    assert picture == download(player, f"uploads/{scp.selfie['id']}/")
    assert b"janitor" in only(members, "notes/theories")
    theirs = mine(other, scp.game)
    assert b"BINNED" in only(theirs, "notes/.trash/")
    assert b"DIARY" not in b"".join(theirs.values())


def test_a_gm_gets_no_private_note_by_it_even_looking_as_the_player(scp, gm, player):
    assert list(mine(gm, scp.game)) == ["manifest.json"]
    looked = gm.browser.get(f"/as/{scp.game.member_id(player)}/{scp.game.path}export/mine/")
    assert looked.status_code == 403


def test_an_outsider_gets_nothing(game, outsider):
    assert outsider.refused("GET", f"{game.path}export/mine/").status == 404


def test_it_is_not_taken_for_a_campaign(game, player):
    response = send_archive(player, download(player, f"{game.path}export/mine/"))
    assert response.status_code == 400
    assert "not a campaign's export" in response.json()["errors"][0]["detail"]
