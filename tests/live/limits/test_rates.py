"""Each test comes from an address of its own, so that it uses up no other test's allowance."""

from contextlib import ExitStack
from itertools import count

import httpx
import pytest

from campaign.live.streams import MOST_STREAMS
from campaign.web import rates
from tests.support.api import Game
from tests.support.services import eventually
from tests.support.site import PASSWORD, Site
from tests.support.visitor import Visitor

ADDRESSES = (f"127.0.1.{number}" for number in count(1))


@pytest.fixture
def at_the_table(site):
    """Opens browsers that share one address, as the site's proxy would report it."""
    address = next(ADDRESSES)
    return lambda: Visitor(site.url, headers={"X-Forwarded-For": address})


def use_up(most, attempt):
    """The refusal. The count may start afresh once part-way, as its period ends."""
    for number in range(most * 2 + 1):
        if (reply := attempt(number)).status_code == 429:
            assert number >= most
            assert int(reply.headers["Retry-After"]) > 0
            assert f"more than {most} " in reply.text
            return reply
    return pytest.fail("It was never refused.")


def test_one_players_typos_lock_out_nobody_else_at_the_table(site, game, at_the_table):
    site.add_user("ana")
    ana, gwen, newcomer = at_the_table(), at_the_table(), at_the_table()
    invite = f"/join/{site.gm.post(f'{game.path}invites/')['code']}/"
    for _ in range(10):
        ana.sign_in("ana", "a typo")
    for _ in range(rates.NAMES_TRIED.most + 1):
        assert ana.sign_in("Anna", "").status_code == 200
        assert ana.get("/join/mistyped/").status_code == 404
        assert ana.submit(invite, username="Ana!", password="short").status_code == 200
    locked_out = ana.sign_in("Ana ")
    assert (locked_out.status_code, "ten minutes" in locked_out.text) == (429, True)
    assert gwen.sign_in("gwen").status_code == 302
    assert newcomer.submit(invite, username="Cleo", password=PASSWORD).status_code == 302
    assert Visitor(site.url).sign_in("ana").status_code == 302


def test_guesses_at_a_password_count_together_across_an_ipv6_network(site):
    browser = Visitor(site.url)
    for number in range(11):
        browser.headers["X-Forwarded-For"] = f"2001:db8::{number + 1}"
        reply = browser.sign_in("gwen", "a wrong guess")
    assert (reply.status_code, reply.headers["Retry-After"]) == (429, "600")


def test_names_tried_from_one_address(at_the_table, site):
    browser = at_the_table()
    use_up(rates.NAMES_TRIED.most, lambda number: browser.sign_in(f"name{number}", ""))
    assert Visitor(site.url).sign_in("gwen").status_code == 302


def test_wrong_invite_codes_from_one_address(at_the_table, site):
    browser = at_the_table()
    use_up(rates.WRONG_INVITES.most, lambda number: browser.get(f"/join/guess{number}/"))
    assert Visitor(site.url).get("/join/guess/").status_code == 404


def test_wrong_invite_codes_through_the_api(gm):
    headers = {"X-Forwarded-For": next(ADDRESSES)}
    refused = use_up(
        rates.WRONG_INVITES.most,
        lambda number: gm.send("POST", f"invites/guess{number}/accept/", **headers),
    )
    assert refused.json()["errors"][0]["code"] == "throttled"


def test_sign_ups_from_one_address(at_the_table, gm, game):
    browser, code = at_the_table(), gm.post(f"{game.path}invites/")["code"]
    refused = use_up(
        rates.SIGN_UPS.most, lambda number: browser.submit(f"/join/{code}/", username=number)
    )
    assert "tries at joining" in refused.text


def test_tries_at_changing_a_password(site):
    site.add_user("dev")
    browser = Visitor(site.url)
    browser.sign_in("dev")
    refused = use_up(rates.PASSWORD_CHANGES.most, lambda _: browser.submit("/account/"))
    assert "tries at changing a password" in refused.text


def test_exports_and_imports(site, game):
    eve = site.add_user("eve")
    game.seat(eve)
    use_up(rates.ARCHIVES.most, lambda _: eve.send("GET", f"{game.path}export/mine/"))
    assert eve.send_file("campaigns/import/", "a.zip", b"x").status_code == 429
    assert site.gm.send("GET", f"{game.path}export/").status_code == 200


def test_api_requests_for_each_person(tmp_path):
    site = Site(tmp_path, BLACKFILE_API_RATE="20")
    try:
        site.serve()
        bot, other = site.add_user("bot"), site.add_user("gwen")
        use_up(20, lambda _: bot.send("GET", "me/"))
        assert other.get("me/")["username"] == "gwen"
    finally:
        site.stop()


def test_open_streams_for_each_person(site):
    finn = site.add_user("finn")
    game = Game(site.gm, finn)
    with httpx.Client(limits=httpx.Limits(), timeout=60) as http:

        def stream(caller):
            headers = {"Authorization": f"Bearer {caller.token}"}
            return http.stream("GET", f"{site.url}/api/v1/{game.path}stream/", headers=headers)

        def answer(caller):
            with stream(caller) as reply:
                return reply

        with ExitStack() as held:
            opened = [held.enter_context(stream(finn)) for _ in range(MOST_STREAMS)]
            assert {reply.status_code for reply in opened} == {200}
            # The last of them is counted a moment after its headers are sent.
            eventually(lambda: answer(finn).status_code == 429)
            assert answer(finn).headers["Retry-After"] == "5"
            assert answer(site.gm).status_code == 200
        eventually(lambda: answer(finn).status_code == 200)
