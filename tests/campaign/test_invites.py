from datetime import timedelta

import pytest
from django.test import Client

from campaign.models import User
from tests.support.site import PASSWORD


@pytest.fixture
def invite(game, gm):
    return gm.post(f"{game.path}invites/", role="player")


def join(invite, name, password=PASSWORD):
    return Client().post(invite["url"], {"username": name, "password": password})


def test_a_whole_table_joins_by_one_link_with_no_email(game, gm, invite):
    for name in ("Émile", "Sam O'Neil"):
        assert join(invite, name).url == f"/{game.path}"
    members = gm.get(f"{game.path}members/")["results"]
    assert [(m["username"], m["role"]) for m in members[-2:]] == [
        ("Émile", "player"),
        ("Sam O'Neil", "player"),
    ]
    assert "already has that name" in join(invite, "éMILE").text


@pytest.mark.parametrize(("name", "password"), [("Sam", "short"), ("S\0m", PASSWORD)])
def test_a_refused_sign_up_keeps_what_was_typed(invite, name, password):
    page = join(invite, name, password).text
    assert "errorlist" in page
    assert f'value="{password}"' in page
    assert User.objects.count() == 3


def test_a_revoked_or_expired_invite_lets_nobody_in(game, gm, outsider, invite, world_clock):
    second = gm.post(f"{game.path}invites/")
    gm.call("DELETE", f"invites/{invite['code']}/")
    assert join(invite, "Sam").status_code == 404
    assert outsider.refused("POST", f"invites/{invite['code']}/accept/").status == 404
    world_clock.shift(timedelta(days=31))
    assert outsider.refused("POST", f"invites/{second['code']}/accept/").status == 404


def test_a_gm_invite_promotes_one_person(game, gm, player, outsider):
    code = gm.post(f"{game.path}invites/", role="gm")["code"]
    gm.post(f"invites/{code}/accept/")
    assert player.post(f"invites/{code}/accept/")["role"] == "gm"
    assert outsider.refused("POST", f"invites/{code}/accept/").status == 404
    assert player.post(f"{game.path}clock/advance/", minutes=5)["minutes"] == 5


def test_a_players_invite_never_demotes_a_gm(gm, invite):
    assert gm.post(f"invites/{invite['code']}/accept/")["role"] == "gm"
