"""Checks that run over every action and type, so that a new one cannot be forgotten."""

import pytest
from django.core.management import call_command
from pydantic import TypeAdapter

from rules.registry import GAMES
from tests.support.api import Game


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
