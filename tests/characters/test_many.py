import pytest

from tests.characters.forms import fill_in


@pytest.fixture
def pair(game, other, hero):
    return [hero, game.character(other, "Okafor")]


def ids(characters):
    return [each["id"] for each in characters]


def toolbar(game, action, characters):
    return f"/{game.path}actions/{action}/?" + "&".join(
        f"characters={pk}" for pk in ids(characters)
    )


def test_each_is_hurt_once_by_dice_of_their_own(game, gm, pair):
    path = f"{game.path}actions/damage/"
    entries = gm.post(path, characters=ids(pair) * 2, body={"amount": "2d4+1"})["results"]
    assert [entry["character"] for entry in entries] == ids(pair)
    for character, entry in zip(pair, entries, strict=True):
        assert 3 <= entry["result"]["amount"] <= 9
        assert gm.sheet(character)["hp"]["current"] == 12 - entry["result"]["amount"]


def test_a_refusal_for_one_changes_none(game, gm, pair):
    gm.act(pair[1], "retire")
    log, body = game.log(), {"characters": ids(pair), "body": {"amount": 3}}
    refused = gm.refused("POST", f"{game.path}actions/damage/", body)
    assert (refused.code, "Okafor" in refused.detail) == ("not_active", True)
    assert (gm.sheet(pair[0])["hp"]["current"], game.log()) == (12, log)


def test_refusals_name_the_field(game, gm, player, lite, pair):
    path, body = f"{game.path}actions/damage/", {"characters": ids(pair), "body": {"amount": "2d"}}
    assert player.refused("POST", path, body).status == 403
    assert gm.refused("POST", path, body).attr == "body.amount"
    assert gm.refused("POST", path, {"body": {"amount": 1}}).attr == "characters"
    assert gm.refused("POST", path, {"characters": ids([lite.character()])}).attr == "characters.0"
    assert gm.refused("POST", f"{game.path}actions/horror/", body).status == 404


def test_the_toolbar_deals_lethal_damage(game, gm, pair):
    fill_in(gm, toolbar(game, "damage", pair), {"body.amount": "5", "body.lethal": "true"})
    sheets = [gm.sheet(each) for each in pair]
    assert [(each["hp"]["current"], each["sanity"]["current"]) for each in sheets] == [(7, 9)] * 2


def test_the_toolbar_adds_an_effect(game, gm, pair):
    typed = {"body.name": "Gas", "body.stats.agility": "-2"}
    fill_in(gm, toolbar(game, "add_effect", pair), typed)
    assert [gm.sheet(each)["stats"]["agility"]["value"] for each in pair] == [2, 2]


def test_the_toolbar_shows_everyone_a_horror(lite, gm):
    pair = [lite.character(name=name) for name in ("Vance", "Marsh")]
    typed = {"body.saves": "2", "body.loss": "2", "body.dice": "1 20"}
    fill_in(gm, toolbar(lite, "horror", pair), typed)
    assert [gm.sheet(each)["sanity"]["current"] for each in pair] == [98, 98]
