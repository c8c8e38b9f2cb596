from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import encode_multipart

from blackfile.tasks import tidy
from campaign.models import StoredReply
from tests.characters.pictures import picture, upload

KEY = {"Idempotency-Key": "one tap"}


def by_api(caller, path, body):
    return caller.send("POST", path, body, **KEY)


def by_page(caller, path, body):
    return caller.browser.post(f"/{path}", body, headers=KEY)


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


@pytest.mark.parametrize("loss", ["removal", "hand-over", "deletion"])
def test_nothing_is_replayed_to_someone_who_may_no_longer_see_it(
    game, gm, player, hero, hurt, loss
):
    hurt(3)
    if loss == "removal":
        gm.call("DELETE", f"members/{game.member_id(player)}/")
    elif loss == "hand-over":
        gm.act(hero, "hand_over", player="ben")
    else:
        gm.post(f"{game.path}delete/", name="Site 19")
    again = hurt(3)
    assert (again.status_code, "Reyes" in again.text) == (409, False)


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
