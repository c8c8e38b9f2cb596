"""Checks that run over every address, so that a new one cannot be forgotten."""

import re

import pytest
from django.core.management import call_command

import campaign.urls
import characters.urls
import sessions.urls
from rules.registry import GAMES

APPS = (campaign.urls, characters.urls, sessions.urls)
METHODS = ("GET", "POST", "PATCH", "DELETE")

# An invite's code is its own permission.
OPEN_TO_CODE_HOLDERS = {"join/<slug:code>/", "invites/<slug:code>/accept/", "setup/<slug:code>/"}


@pytest.fixture
def ids(game, gm, player, hero):
    return {
        "campaign_id": game.id,
        "character_id": hero["id"],
        "session_id": game.start()["id"],
        "encounter_id": gm.post(f"{game.path}encounters/")["id"],
        "member_id": game.member_id(player),
        "code": gm.post(f"{game.path}invites/")["code"],
        "key": "damage",
    }


def requests(ids):
    """Each method on each route that names something in the campaign."""
    for app in APPS:
        for prefix, patterns in (("/", app.pages), ("/api/v1/", app.api)):
            for route in (str(pattern.pattern) for pattern in patterns):
                if (
                    re.search(r"<\w+:(?!user_id|uidb64|token)", route)
                    and route not in OPEN_TO_CODE_HOLDERS
                ):
                    path = prefix + re.sub(r"<\w+:(\w+)>", lambda found: ids[found[1]], route)
                    yield from ((method, path) for method in METHODS)


def send(caller, method, path):
    if path.startswith("/api/"):
        return caller.send(method, path.removeprefix("/api/v1/"))
    return caller.browser.generic(method, path)


def test_an_outsider_finds_nothing(ids, outsider):
    found = {each: send(outsider, *each).status_code for each in requests(ids)}
    assert len(found) > 200
    assert {each: status for each, status in found.items() if status not in (404, 405)} == {}


def test_a_player_can_write_nothing_that_is_not_theirs(ids, game, other):
    log = game.log()
    writes = [
        each for each in requests(ids) if each[0] != "GET" and "/characters/" not in each[1][-17:]
    ]
    found = {each: send(other, *each).status_code for each in writes}
    assert {each: status for each, status in found.items() if status not in (403, 404, 405)} == {}
    assert game.log() == log


def test_every_page_opens_for_a_gm(ids, gm):
    reads = [each for each in requests(ids | {"key": "roll"}) if each[0] == "GET"]
    found = {
        path: send(gm, method, path).status_code
        for method, path in reads
        if "/working/" not in path
    }
    assert {path: status for path, status in found.items() if status not in (200, 302, 405)} == {}


def test_every_action_has_a_form(gm, hero):
    for key, action in GAMES["scp-d12"].actions.items():
        page = gm.browser.get(f"/characters/{hero['id']}/actions/{key}/").text
        assert f"/actions/{key}/" in page
        assert action.label in page


@pytest.mark.django_db
def test_the_schema_is_valid_and_the_migrations_are_complete(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", file=tmp_path / "schema.yml")
    call_command("makemigrations", "--check", "--dry-run")
    assert (
        "/api/v1/characters/{character_id}/actions/roll/" in (tmp_path / "schema.yml").read_text()
    )
