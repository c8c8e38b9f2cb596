"""The schema leaves a listing's fields and the house rules untyped, so the manual must be whole."""

import re
from pathlib import Path

import pytest

from rules.registry import GAMES

DOCS = Path(__file__).parents[2] / "docs"

pytestmark = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def rows_for(game, page, heading):
    """Each row's key, and the cell after it."""
    section = (DOCS / page).read_text().partition(f"# {heading}\n")[2].partition("\n#")[0]
    return dict(re.findall(rf"^\| {game.title} \| `(\w+)` \| (.*?) \|", section, re.MULTILINE))


def test_it_gives_each_kind_of_listing_its_fields(game):
    documented = {
        kind: {"**`name`**", *fields.split(", ")}
        for kind, fields in rows_for(game, "api.md", "The library").items()
    }
    assert documented == {
        kind: {
            f"**`{name}`**" if field.is_required() else f"`{name}`"
            for name, field in listing.model_fields.items()
        }
        for kind, listing in game.kinds.items()
    }


def test_it_names_each_house_rule(game):
    assert set(rows_for(game, "rules.md", "House rules")) == set(game.house_rules.model_fields)
