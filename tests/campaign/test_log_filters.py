import pytest


@pytest.fixture
def blows(game, gm, other, hero):
    """The ids of blows of 1 and 2 to the hero and of 3 to Pike. The last two are in session 1."""
    pike = game.character(other, "Pike")
    first = gm.act(hero, "damage", amount=1)
    game.start()
    rest = gm.act(hero, "damage", amount=2), gm.act(pike, "damage", amount=3)
    return [each["entry"]["id"] for each in (first, *rest)]


def amounts(game, reader, query):
    page = reader.get(f"{game.path}log/?action=damage&{query}")
    return [entry["result"]["amount"] for entry in page["results"]]


def test_filters_combine(game, player, hero, blows):
    expected = {
        "": [1, 2, 3],
        "order=newest": [3, 2, 1],
        f"character={hero['id']}": [1, 2],
        "session=1": [2, 3],
        f"session={game.session['id']}": [2, 3],
        f"session=1&character={hero['id']}": [2],
        "session=2": [],
        f"session={'9' * 30}": [],
        f"after={blows[0]}&before={blows[2]}": [2],
        f"at={blows[1]}": [1, 2],
    }
    assert {query: amounts(game, player, query) for query in expected} == expected


@pytest.mark.parametrize(("order", "step"), [("oldest", 1), ("newest", -1)])
def test_the_next_page_keeps_the_filters(game, player, blows, order, step):
    seen, path = [], f"{game.path}log/?action=damage&limit=1&order={order}"
    while path:
        page = player.get(path)
        seen += [entry["id"] for entry in page["results"]]
        path = page["next"] and page["next"].partition("/api/v1/")[2]
    assert seen == blows[::step]


def test_no_filter_finds_what_is_hidden(game, gm, other, hero):
    lurker = game.character(name="Lurker", kind="npc")
    private = gm.act(hero, "sanity_damage", amount=1)["entry"]["id"]
    for query in (f"character={lurker['id']}", "action=sanity_damage"):
        assert gm.get(f"{game.path}log/?{query}")["results"]
        assert other.get(f"{game.path}log/?{query}")["results"] == []
    assert other.refused("GET", f"{game.path}log/?at={private}").status == 404


@pytest.mark.parametrize("query", ["limit=0", "limit=201", "order=up", "action=%00", "session=²"])
def test_a_bad_filter_is_refused(game, player, query):
    assert player.refused("GET", f"{game.path}log/?{query}").status == 400
