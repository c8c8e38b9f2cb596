"""Query counts, sign-in included. They are the same for one character and for many."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext


def count(request):
    with CaptureQueriesContext(connection) as captured:
        assert request().status_code == 200
    return sum("SAVEPOINT" not in query["sql"] for query in captured)


@pytest.mark.parametrize("crowd", [0, 12])
def test_query_counts(game, gm, player, other, hero, crowd):
    game.start()
    for number in range(crowd):
        gm.act(game.character(other, f"Extra {number}"), "damage", amount=1)
    sheet, roll = f"characters/{hero['id']}/", {"skill": "pistols", "dice": [12]}
    requests = {
        "API sheet": lambda: player.send("GET", sheet),
        "API roll": lambda: player.send("POST", f"{sheet}actions/roll/", roll),
        "API list": lambda: player.send("GET", f"{game.path}characters/"),
        "API log": lambda: player.send("GET", f"{game.path}log/"),
        "sheet page": lambda: player.browser.get(f"/{sheet}"),
        "page roll": lambda: player.browser.post(f"/{sheet}actions/roll/", roll),
        "player's home": lambda: player.browser.get(f"/{game.path}"),
        "GM screen": lambda: gm.browser.get(f"/{game.path}"),
    }
    assert {name: count(request) for name, request in requests.items()} == {
        "API sheet": 2,
        "API roll": 6,
        "API list": 3,
        "API log": 3,
        "sheet page": 3,
        "page roll": 6,
        "player's home": 7,
        "GM screen": 6,
    }


@pytest.mark.parametrize("creatures", [1, 12])
def test_query_counts_in_an_encounter_with_a_key_and_a_webhook(game, gm, player, hero, creatures):
    game.start()
    game.character(name="Guard", kind="npc", count=creatures)
    cast = gm.get(f"{game.path}characters/")["results"]
    gm.post(f"{game.path}encounters/", characters=[each["id"] for each in cast])
    gm.call("PUT", f"{game.path}webhooks/table/", {"url": "https://discord.com/api/webhooks/1/a"})
    sheet, roll = f"characters/{hero['id']}/", {"skill": "pistols", "dice": [12]}
    requests = {
        "API roll": lambda: player.send(
            "POST", f"{sheet}actions/roll/", roll, **{"Idempotency-Key": "a"}
        ),
        "sheet page": lambda: player.browser.get(f"/{sheet}"),
        "page roll": lambda: player.browser.post(
            f"/{sheet}actions/roll/", roll, headers={"Idempotency-Key": "b"}
        ),
        "GM screen": lambda: gm.browser.get(f"/{game.path}"),
    }
    assert {name: count(request) for name, request in requests.items()} == {
        "API roll": 8,
        "sheet page": 4,
        "page roll": 8,
        "GM screen": 7,
    }
