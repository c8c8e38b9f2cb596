import re

import pytest
from django.template import Context, Engine
from pydantic_core import PydanticSerializationError

from campaign.models import User
from campaign.templatetags import remember
from rules.registry import GAMES
from tests.support.api import Game


def rendered(source, **values):
    return Engine.get_default().from_string(source).render(Context(values))


def test_a_fragment_follows_its_values_and_sees_no_others():
    fragment = "{% remember n by=who.0 %}{{ n }}{{ by }}{{ secret }} {% endremember %}"
    source = "{% for n in ns %}" + fragment + "{% endfor %}"
    assert rendered(source, ns=[1, "<", 1], who="ab", secret="x") == "1a &lt;a 1a "


def test_a_model_cannot_be_a_key():
    with pytest.raises(PydanticSerializationError):
        rendered("{% remember user %}{{ user }}{% endremember %}", user=User())


@pytest.mark.parametrize("system", GAMES)
def test_every_fragment_is_given_all_that_it_reads(
    monkeypatch, world_clock, gm, player, other, system
):
    """A name that was left out would render as nothing, without any error."""
    game = Game(gm, player, other, system=system)
    hero, fallen = game.character(player), game.character(other, "Pike")
    npc = game.character(name="Porter", kind="npc")
    game.start()
    gm.act(hero, "damage", amount=2)
    gm.act(fallen, "kill")
    game.end()
    game.start()
    gm.act(npc, "reveal")
    gm.act(hero, "add_item", name="Torch")
    gm.post(f"{game.path}encounters/", characters=[hero["id"], npc["id"]])
    gm.post(f"{game.path}files/", title="The well", audience="table", tags=["wet"])
    gm.post(f"{game.path}sessions/", title="Next", place="The cellar")
    in_campaign = ("", "characters/", "log/", "files/", "sessions/", "memorial/")
    of_hero = ("", "ledger/", "story/")
    paths = [game.path + page for page in in_campaign]
    paths += [f"characters/{hero['id']}/{page}" for page in of_hero]

    def pages():
        monkeypatch.setattr(remember, "memory", remember.Memory())
        texts = (who.browser.get(f"/{path}").text for who in (gm, player) for path in paths)
        return [re.sub(r'CSRFToken": "\w+', "", text) for text in texts]

    def with_everything(context, values):
        return context.new(context.flatten() | values)

    narrowed = pages()
    monkeypatch.setattr(remember.Remember, "narrowed", staticmethod(with_everything))
    assert narrowed == pages()
