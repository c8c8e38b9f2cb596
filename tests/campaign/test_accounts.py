from datetime import timedelta

import pytest
from django.test import Client

from campaign.accounts.commands import setup_code
from campaign.models import User
from tests.support.site import PASSWORD

NEW_PASSWORD = "a much better secret"


def sign_in(name, password=PASSWORD, client=None):
    return (client or Client()).post("/sign-in/", {"username": name, "password": password})


@pytest.mark.django_db
def test_the_set_up_link_makes_the_admin_once(client):
    details = {"username": "Gwen", "password": PASSWORD}
    assert client.post("/setup/guess/", details).status_code == 409
    assert client.post(f"/setup/{setup_code()}/", details).url == "/"
    assert (
        Client().post(f"/setup/{setup_code()}/", details | {"username": "Eve"}).status_code == 409
    )
    assert list(User.objects.values_list("username", "is_admin")) == [("Gwen", True)]


def test_pages_need_signing_in(client, game):
    assert client.get(f"/{game.path}").url == f"/sign-in/?next=/{game.path}"
    assert client.get(f"/{game.path}", headers={"HX-Request": "true"})["HX-Refresh"] == "true"


def test_signing_in_forgives_a_phones_capitals_and_signing_out_ends_it(client, player):
    assert sign_in("Ana ", client=client).status_code == 302
    assert client.get("/").status_code == 200
    client.post("/sign-out/")
    assert client.get("/").status_code == 302


def test_wrong_passwords_lock_out_one_name_for_a_while(player, other, world_clock):
    for spelling in ["ana", "ANA"] * 5:
        sign_in(spelling, "wrong")
    assert sign_in("ana").status_code == 429
    assert sign_in("ben").status_code == 302
    world_clock.shift(timedelta(minutes=11))
    assert sign_in("ana").status_code == 302


def test_a_nul_in_a_name_is_just_a_failed_sign_in(player):
    assert sign_in("an\0a").status_code == 200


def test_changing_a_password_signs_other_devices_out(client, player):
    sign_in("ana", client=client)
    new = {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}
    player.browser.post("/account/", {"old_password": PASSWORD, **new})
    assert (player.browser.get("/").status_code, client.get("/").status_code) == (200, 302)
    assert sign_in("ana", NEW_PASSWORD).status_code == 302


def test_the_admin_hands_out_a_reset_link_that_works_once(client, gm, player, other):
    path = f"accounts/{player.user.pk}/reset-link/"
    assert other.refused("POST", path).status == 403
    assert other.browser.post(f"/{path}").status_code == 403
    assert "/reset/" in gm.browser.post(f"/{path}").text

    link = gm.post(path)["url"]
    client.post(
        client.get(link).url, {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}
    )
    assert "ana" in client.get("/account/").text
    assert "expired" in Client().get(link).text
    assert sign_in("ana", NEW_PASSWORD).status_code == 302
