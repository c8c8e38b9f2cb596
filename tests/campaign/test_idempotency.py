import re
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import encode_multipart

from blackfile.tasks import tidy
from campaign.models import Campaign, StoredReply
from tests.characters.pictures import picture, upload
from tests.support.api import Caller, Game
from tests.support.routes import OPERATIONS, furnish
from tests.support.site import PASSWORD
from tests.support.stored import everything_stored

KEY = {"Idempotency-Key": "one tap"}


def by_api(caller, path, body):
    return caller.send("POST", path, body, **KEY)


def by_page(caller, path, body):
    return caller.browser.post(f"/{path}", body, headers=KEY)


def with_file(caller, path, name, content):
    headers = {"Authorization": f"Bearer {caller.token}", **KEY}
    file = SimpleUploadedFile(name, content)
    return caller.http.post(f"/api/v1/{path}", {"file": file}, headers=headers)


def code(reply):
    return reply.json()["errors"][0]["code"]


@pytest.fixture(params=[by_api, by_page])
def hurt(request, player, hero):
    path = f"characters/{hero['id']}/actions/damage/"
    return lambda amount, caller=player: request.param(caller, path, {"amount": amount})


@pytest.fixture
def hp(gm, hero):
    return lambda: gm.sheet(hero)["hp"]["current"]


def test_a_repeat_acts_once_and_gets_the_same_reply(hurt, hp):
    first, second = hurt(3), hurt(3)
    assert (second.status_code, second.content, hp()) == (200, first.content, 9)
    assert second["Content-Type"] == first["Content-Type"]


def test_another_body_is_refused(hurt, hp):
    hurt(3)
    assert (hurt(4).status_code, hp()) == (409, 9)


def test_a_refusal_frees_the_key(hurt, hp):
    assert hurt(0).status_code == 400
    assert (hurt(3).status_code, hp()) == (200, 9)


def test_a_refusal_drawn_as_a_page_frees_the_key(game, player):
    assert by_page(player, "join/closed/", {}).status_code == 404
    assert by_page(player, f"{game.path}say/", {"text": "Hello"}).status_code == 200


def test_each_person_has_their_own_keys(gm, hurt, hp):
    hurt(3)
    hurt(3, gm)
    assert hp() == 6


@pytest.mark.parametrize(
    ("loss", "status"), [("removal", 404), ("hand-over", 403), ("deletion", 404)]
)
def test_nothing_is_replayed_to_someone_who_may_no_longer_see_it(
    game, gm, player, hero, hurt, loss, status
):
    hurt(3)
    if loss == "removal":
        gm.call("DELETE", f"members/{game.member_id(player)}/")
    elif loss == "hand-over":
        gm.act(hero, "hand_over", player="ben")
    else:
        gm.post(f"{game.path}delete/", name="Site 19")
    again = hurt(3)
    assert (again.status_code, "takes 3" in again.text) == (status, False)


def test_a_demoted_gm_gets_no_replay(game, gm, other):
    member = f"members/{game.member_id(other)}/"
    gm.patch(member, role="gm")
    npc = (f"{game.path}characters/", {"name": "The Thing", "kind": "npc"})
    assert by_api(other, *npc).status_code == 201
    gm.patch(member, role="player")
    assert by_api(other, *npc).status_code == 403


def test_a_weaker_or_revoked_token_gets_no_replay(game, player, hero):
    path, body = f"characters/{hero['id']}/actions/damage/", {"amount": 3}
    assert by_api(player, path, body).status_code == 200
    for limit, status in [({"read_only": True}, 403), ({"campaign": Game(player).id}, 404)]:
        made = player.post("me/tokens/", name="Bot", **limit)
        bot = Caller("ana", made["token"])
        assert by_api(bot, path, body).status_code == status
        player.call("DELETE", f"me/tokens/{made['id']}/")
        assert by_api(bot, path, body).status_code == 401


def test_a_repeat_whose_reply_was_forgotten_does_not_act_again(game, gm, player, hurt, hp):
    spare = game.character(player, "Spare")
    hurt(3)
    gm.act(spare, "hand_over", player="ben")
    assert (hurt(3).status_code, hp()) == (409, 9)


def test_every_post_minds_its_key(game, gm, player):
    ids, archive = furnish(game, player), gm.send("GET", f"{game.path}export/").getvalue()
    by_api(gm, f"{game.path}messages/", {"text": "The first use"})
    posts = {each.path(ids) for each in OPERATIONS if each.method == "POST"} - {"campaigns/import/"}
    assert {code(by_api(gm, path, {})) for path in posts} == {"key_reused"}
    assert code(with_file(gm, "campaigns/import/", "a.zip", archive)) == "key_reused"


def test_an_import_is_made_once(game, gm):
    archive = gm.send("GET", f"{game.path}export/").getvalue()
    first, second = (with_file(gm, "campaigns/import/", "a.zip", archive) for _ in range(2))
    assert (second.status_code, second.content) == (201, first.content)
    assert Campaign.objects.count() == 2


def test_an_upload_under_another_name_is_another_request(game, gm):
    assert with_file(gm, f"{game.path}uploads/", "a.txt", b"Text").status_code == 201
    assert code(with_file(gm, f"{game.path}uploads/", "b.txt", b"Text")) == "key_reused"


@pytest.mark.parametrize(
    ("send", "path"),
    [
        (by_api, "me/tokens/"),
        (by_page, "account/tokens/new/"),
        (by_api, "me/calendar/"),
        (by_page, "account/calendar/"),
    ],
)
def test_a_token_or_a_calendar_link_is_made_once_and_not_stored(player, send, path):
    body = {"name": "Bot"} if "tokens" in path else {}
    secret = re.search(r"bf_[\w-]+|[\w-]+(?=\.ics)", send(player, path, body).text)[0]
    stored = everything_stored()
    assert secret not in stored
    assert (send(player, path, body).status_code, everything_stored()) == (409, stored)


def test_a_password_is_changed_once_and_not_stored(player):
    change = {"old_password": PASSWORD, "new_password": "seven quiet lanterns"}
    assert [by_api(player, "me/password/", change).status_code for _ in range(2)] == [204, 204]
    assert "lanterns" not in everything_stored()


def test_an_expired_key_is_free_before_it_is_tidied_away(world_clock, game, player):
    by_api(player, f"{game.path}messages/", {"text": "Hi"})
    world_clock.shift(timedelta(hours=25))
    assert by_api(player, f"{game.path}messages/", {"text": "Bye"}).status_code == 200


def test_keys_expire_after_a_day(world_clock, game, player):
    def say():
        return by_api(player, f"{game.path}messages/", {"text": "Hi"}).json()["entry"]["id"]

    first = say()
    world_clock.shift(timedelta(hours=23))
    tidy()
    assert say() == first
    world_clock.shift(timedelta(hours=2))
    tidy()
    assert say() != first


def test_an_invite_is_made_once_and_not_stored(game, gm):
    path = f"{game.path}invites/"
    before = len(gm.get(path)["results"])
    assert by_api(gm, path, {}).status_code == 201
    assert code(by_api(gm, path, {})) == "already_done"
    assert (len(gm.get(path)["results"]), StoredReply.objects.get().body) == (before + 1, None)


def test_a_reset_link_is_not_stored(gm, player):
    path = f"accounts/{player.user.pk}/reset-link/"
    assert "/reset/" in by_page(gm, path, {}).text
    assert "/reset/" in by_api(gm, path, {}).text
    assert code(by_api(gm, path, {})) == "already_done"
    assert StoredReply.objects.get().body is None


def test_a_redirect_is_replayed(gm):
    body = {"name": "Site 19", "system": "scp-d12"}
    first, second = (by_page(gm, "campaigns/new/", body) for _ in range(2))
    assert (second.status_code, second["Location"]) == (302, first["Location"])
    assert len(gm.get("campaigns/")["results"]) == 1


def test_an_upload_is_known_by_its_content_whatever_its_boundary(player, hero):
    first = upload(player, hero, picture() + b"a", **KEY)
    retried = player.http.generic(
        "POST",
        f"/api/v1/characters/{hero['id']}/portrait/",
        encode_multipart("another", {"file": SimpleUploadedFile("me.jpg", picture() + b"a")}),
        "multipart/form-data; boundary=another",
        headers={"Authorization": f"Bearer {player.token}", **KEY},
    )
    assert (retried.status_code, retried.content) == (200, first.content)
    assert code(upload(player, hero, picture() + b"b", **KEY)) == "key_reused"


def test_a_key_does_not_limit_the_size_of_an_upload(player, hero):
    assert upload(player, hero, picture() + bytes(3_000_000), **KEY).status_code == 200


def test_a_form_sent_where_json_belongs_is_refused(game, player):
    headers = {"Authorization": f"Bearer {player.token}", **KEY}
    reply = player.http.post(f"/api/v1/{game.path}messages/", {"text": "Hi"}, headers=headers)
    assert reply.status_code in (400, 415)
