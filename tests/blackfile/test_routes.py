"""Checks that run over every address, so that a new one cannot be forgotten."""

import re

import pytest
from django.core.management import call_command
from pydantic import TypeAdapter

import campaign.urls
import casefiles.urls
import characters.urls
import sessions.urls
from rules.registry import GAMES
from tests.support.api import Game
from tests.support.zips import zipped

APPS = (campaign.urls, casefiles.urls, characters.urls, sessions.urls)
METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")

# An invite's code is its own permission.
OPEN_TO_CODE_HOLDERS = {"join/<slug:code>/", "invites/<slug:code>/accept/", "setup/<slug:code>/"}


@pytest.fixture
def ids(game, gm, player, hero):
    player.act(hero, "roll", skill="sneak", secrecy="blind")
    file = gm.post(f"{game.path}files/", title="A file", audience="table")
    return {
        "file_id": file["id"],
        "number": "1",
        "handout_id": gm.post(f"{game.path}handouts/", file=file["id"], to=["ana"])["id"],
        "upload_id": gm.upload(f"{game.path}uploads/", "a.txt", b"Text")["id"],
        "import_id": gm.upload(f"{game.path}vault-imports/", "a.zip", zipped({"a.md": "A"}))["id"],
        "audience": "table",
        "table_id": "trauma",
        "campaign_id": game.id,
        "character_id": hero["id"],
        "session_id": game.start()["id"],
        "encounter_id": gm.post(f"{game.path}encounters/")["id"],
        "member_id": game.member_id(player),
        "code": gm.post(f"{game.path}invites/")["code"],
        "key": "damage",
        "field": "biography",
        "entry_id": player.act(hero, "damage", amount=1)["entry"]["id"],
        "roll_id": gm.get(f"{game.path}blind-rolls/")["results"][0]["id"],
    }


def requests(ids):
    """Each method on each route that names something in the campaign."""
    for app in APPS:
        for prefix, patterns in (("/", app.pages), ("/api/v1/", app.api)):
            for route in (str(pattern.pattern) for pattern in patterns):
                if (
                    re.search(r"<\w+:(?!user_id|uidb64|token|secret)", route)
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
    anyones = ("/characters/", "/characters/new/", "/say/", "/messages/", "/dice/")
    anyones += ("/files/", "/files/new/", "/preview/", "/uploads/", "/mark-read/")
    anyones += (f"{ids['session_id']}/answer/",)
    writes = [each for each in requests(ids) if each[0] != "GET" and not each[1].endswith(anyones)]
    found = {each: send(other, *each).status_code for each in writes}
    assert {each: status for each, status in found.items() if status not in (403, 404, 405)} == {}
    assert game.log() == log


def test_no_page_fails_for_a_gm_or_a_player(ids, gm, player):
    reads = [each for each in requests(ids) if each[0] == "GET"]
    found = {
        (who.name, each): send(who, *each).status_code for each in reads for who in (gm, player)
    }
    assert list(found.values()).count(200) > 50
    assert {each: status for each, status in found.items() if status >= 500} == {}


@pytest.mark.parametrize("system", GAMES)
def test_every_action_and_kind_of_listing_has_a_form(gm, system):
    game = Game(gm, system=system)
    character = game.character()
    for key, action in GAMES[system].actions.items():
        mistyped = dict.fromkeys(action.model_fields, "nonsense")
        page = gm.browser.get(f"/characters/{character['id']}/actions/{key}/", mistyped).text
        assert f"/actions/{key}/" in page
        assert action.label in page
    for kind in GAMES[system].kinds:
        page = gm.browser.get(f"/{game.path}new-listing/?kind={kind}").text
        assert 'name="listing.name"' in page


def test_no_two_types_in_the_schema_share_a_name():
    """The schema would silently describe both as whichever came first."""
    seen = {}
    for game in GAMES.values():
        for shape in (*game.actions.values(), game.build, game.view):
            schema = TypeAdapter(shape).json_schema()
            for name, part in {**schema.pop("$defs", {}), shape.__name__: schema}.items():
                assert seen.setdefault(name, part) == part, name


@pytest.mark.django_db
def test_the_schema_is_valid_and_the_migrations_are_complete(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", file=tmp_path / "schema.yml")
    call_command("makemigrations", "--check", "--dry-run")
    assert (
        "/api/v1/characters/{character_id}/actions/roll/" in (tmp_path / "schema.yml").read_text()
    )
