"""An archive holds nothing that is one person's own, and gives nobody a way in."""

import json

from campaign.models import ApiToken, Campaign, Membership, User
from campaign.tokens.commands import issue_token
from tests.archives.moving import Opened, export, imported, send_archive
from tests.archives.rich import PRIVATE, png
from tests.sessions.play import last, undo_path
from tests.support.api import Caller
from tests.support.zips import unzipped

WEBHOOK = "https://discord.com/api/webhooks/123456/WEBHOOKSECRET"


def everything_in(archive):
    return b"\n".join(name.encode() + content for name, content in unzipped(archive).items())


def test_only_a_gm_exports(game, player, outsider):
    for who, status in ((player, 403), (outsider, 404)):
        assert who.refused("GET", f"{game.path}export/").status == status
        assert who.browser.get(f"/{game.path}export/").status_code == status


def test_a_gm_who_looks_as_a_player_cannot_export(game, gm, player):
    assert gm.browser.get(f"/as/{game.member_id(player)}/{game.path}export/").status_code == 403


def test_a_limited_token_cannot_import(game, gm):
    archive = export(game)
    for limit in ({"read_only": True}, {"campaign_id": game.id}):
        limited = Caller("gm", issue_token(gm.user, **limit).secret)
        assert send_archive(limited, archive).status_code in (403, 404)
    assert Campaign.objects.count() == 1


def test_it_holds_no_credential(rich, gm, player):
    gm.call("PUT", f"{rich.game.path}webhooks/gm/", {"url": WEBHOOK})
    player.post("me/calendar/")
    secrets = [gm.token, player.token, rich.invite, "WEBHOOKSECRET"]
    secrets += ApiToken.objects.values_list("digest", flat=True)
    secrets += User.objects.values_list("password", flat=True)
    secrets.append(User.objects.get(username="ana").calendar_digest)
    archive = export(rich.game)
    assert [each for each in secrets if each.encode() in everything_in(archive)] == []
    copy = imported(gm, archive)
    assert gm.get(f"{copy.path}webhooks/")["results"] == []
    assert gm.get(f"{copy.path}invites/")["results"] == []


def test_it_holds_nothing_private_to_a_player(rich, player):
    held = everything_in(export(rich.game))
    assert [word for word in PRIVATE if word.encode() in held] == []
    assert player.send("GET", f"uploads/{rich.selfie['id']}/").getvalue() not in held
    assert player.send("GET", f"uploads/{rich.sketch['id']}/").getvalue() in held
    for secret in ("It is the janitor.", "Is a replica.", "It moves.", "Bring the statue."):
        assert secret.encode() in held


def test_a_player_who_becomes_a_gm_exports_none_of_their_private_notes(scp, gm, player):
    gm.patch(f"members/{scp.game.member_id(player)}/", role="gm")
    scp.game.gm = player
    held = everything_in(export(scp.game))
    assert [word for word in PRIVATE if word.encode() in held] == []


def test_nobody_gets_in_by_being_named(scp, gm, player, other, outsider):
    copy = imported(outsider, export(scp.game))
    assert [m["username"] for m in outsider.get(f"{copy.path}members/")["results"]] == ["zed"]
    assert {who.refused("GET", copy.path).status for who in (gm, player, other)} == {404}
    assert {each["player"] for each in outsider.get(f"{copy.path}characters/")["results"]} == {None}


def test_a_namesake_who_joins_gets_only_what_the_table_saw_until_given_a_character(scp, gm, player):
    copy = imported(gm, export(scp.game))
    copy.seat(player)
    assert {entry["audience"] for entry in copy.log(player)} == {"table"}
    assert "Trust nobody." in str(copy.log())
    files = player.get(f"{copy.path}files/")["results"]
    assert {f["title"]: f["editable"] for f in files} == {"SCP-173": False, "Theories": False}
    assert "statue" not in str(player.get(f"files/{copy.named('files', 'SCP-173')['id']}/"))
    assert "Lurker" not in str(player.get(f"{copy.path}characters/"))
    reyes = copy.named("characters", "Reyes")
    assert player.cannot(reyes, "roll", skill="pistols").status == 403

    gm.act(reyes, "hand_over", player="ana")
    assert player.sheet(reyes)["notes"] == "Owes Pike."
    assert "replica" not in str(player.sheet(reyes))
    assert "Trust nobody." not in str(copy.log(player))


def test_undoing_an_old_hand_over_seats_nobody(game, gm, player, other, hero):
    gm.act(hero, "hand_over", player="ben")
    copy = imported(gm, export(game))
    copy.seat(player)
    gm.post(undo_path(last(copy, "hand_over")))
    assert copy.named("characters", "Reyes")["player"] is None


def test_a_note_cannot_come_to_show_a_gms_secret_picture(game, gm, player):
    secret = gm.upload(f"{game.path}uploads/", "plot.png", png("black"))
    numbered = Opened(export(game)).one("uploads")["id"]
    body = f"{secret['markdown']} ![a](/uploads/{numbered}/) ![b](/uploads&#47;{numbered}/)"
    player.post(f"{game.path}files/", title="Fishing", body=body, audience="table")
    copy = imported(gm, export(game))
    copy.seat(player)
    upload = copy.named("uploads", "plot.webp")
    assert player.refused("GET", f"uploads/{upload['id']}/").status == 404


def test_an_archive_that_names_another_campaigns_things_cannot_touch_them(scp, gm, outsider):
    """Each id in turn is changed, everywhere, to the real one that it stood for."""
    archive = export(scp.game)
    opened = Opened(archive)
    real = {
        opened.one("campaign")["id"]: scp.game.id,
        opened.one("characters", name="Reyes")["id"]: scp.reyes["id"],
        opened.one("files", title="SCP-173")["id"]: scp.file["id"],
        opened.one("log", action="add_item")["id"]: scp.old_entry["id"],
    }
    for numbered, theirs in real.items():
        edited = Opened(archive)
        for name in [name for name in edited if name.endswith(".json")]:
            edited[name] = json.loads(json.dumps(edited[name]).replace(numbered, theirs))
        assert send_archive(outsider, edited.closed()).status_code == 400

    for change in opened.one("log", action="add_item")["changes"]:
        change["subject"] = scp.reyes["id"]
    opened.one("files", title="Site 19")["body"] = scp.plot["markdown"]
    copy = imported(outsider, opened.closed())
    outsider.post(undo_path(last(copy, "add_item")))
    assert outsider.refused("GET", f"uploads/{scp.plot['id']}/").status == 404
    assert export(scp.game) == archive
    assert Membership.objects.filter(user=outsider.user).count() == 1
