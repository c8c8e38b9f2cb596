import re

import pytest
from django.test import Client

from rules.registry import GAMES
from tests.support.api import Game


@pytest.fixture
def prefix(game, player):
    return f"/as/{game.member_id(player)}"


def main_part(page):
    assert page.status_code == 200
    main = re.search(r"<main.*</main>", page.text, re.DOTALL)[0]
    return re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", main)


@pytest.mark.parametrize("system", GAMES)
def test_the_gm_sees_what_the_player_sees(world_clock, gm, player, other, system):
    game = Game(gm, player, other, system=system)
    own, anothers = game.character(player), game.character(other, "Okafor")
    npc = game.character(name="CANARY", kind="npc")
    gm.patch(f"characters/{own['id']}/", gm_notes="CANARY")
    other.post(f"{game.path}messages/", text="CANARY", to="gm")
    prefix = f"/as/{game.member_id(player)}"
    paths = [game.path + page for page in ("", "characters/", "log/", "library/", "people/")]
    for path in (*paths, f"characters/{own['id']}/", f"characters/{anothers['id']}/"):
        seen = gm.browser.get(f"{prefix}/{path}")
        assert main_part(seen).replace(prefix, "") == main_part(player.browser.get(f"/{path}"))
        assert "CANARY" not in seen.text
    assert gm.browser.get(f"{prefix}/characters/{npc['id']}/").status_code == 404
    assert gm.browser.get(f"{prefix}/{game.path}settings/").status_code == 403


def test_links_stay_under_the_prefix_but_for_the_ways_out(game, gm, hero, prefix):
    for path in (game.path, f"{game.path}characters/", f"characters/{hero['id']}/"):
        page = gm.browser.get(f"{prefix}/{path}").text
        links = set(re.findall(r'(?:href|src|action|hx-get|hx-post|data-stream)="(/[^"]*)"', page))
        assert f"{prefix}/{game.path}log/" in links
        assert not any(link.startswith(f"{prefix}/static/") for link in links)
        outside = {link for link in links if not link.startswith((prefix, "/static/"))}
        assert outside == {"/", "/manifest.json", f"/{game.path}"}


def test_the_gms_other_tabs_are_unaffected(game, gm, hero, prefix):
    gm.browser.get(f"{prefix}/{game.path}")
    page = gm.browser.get(f"/{game.path}characters/").text
    assert f'href="/characters/{hero["id"]}/"' in page
    assert f'href="/{game.path}settings/"' in page


def test_writes_are_refused(game, gm, player, hero, prefix):
    log = game.log()
    for path in (f"characters/{hero['id']}/actions/damage/", f"{game.path}say/"):
        reply = gm.browser.post(f"{prefix}/{path}", {"amount": 1, "text": "Hi"})
        assert (reply.status_code, "only looking" in reply.text) == (403, True)
    assert gm.browser.post(f"{prefix}/members/{game.member_id(player)}/remove/").status_code == 404
    assert game.log() == log


def test_a_rolls_odds_are_shown_though_its_form_posts_for_them(gm, player, hero, prefix):
    path, body = f"/characters/{hero['id']}/actions/roll/odds/", {"skill": "sneak"}
    seen = gm.browser.post(prefix + path, body)
    assert (seen.status_code, seen.text) == (200, player.browser.post(path, body).text)


def test_it_reaches_nothing_else_of_the_players(gm, player, prefix):
    theirs = Game(player, gm)
    character = theirs.character(kind="npc")
    elsewhere = (theirs.path, f"{theirs.path}stream/", f"characters/{character['id']}/")
    for path in (*elsewhere, "", "account/", "campaigns/new/", "api/v1/me/"):
        assert gm.browser.get(f"{prefix}/{path}").status_code == 404, path


def test_only_a_gm_of_that_campaign_can_use_it(game, gm, player, other, outsider, prefix):
    Game(outsider, player)
    for caller in (player, other, outsider):
        for address in (prefix, f"/as/{game.member_id(gm)}"):
            assert caller.browser.get(f"{address}/{game.path}").status_code == 404


def test_someone_signed_out_is_sent_to_sign_in(game, prefix):
    reply = Client().get(f"{prefix}/{game.path}", follow=True)
    assert (reply.status_code, reply.request["PATH_INFO"]) == (200, "/sign-in/")
