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
        "sheet page": 4,
        "page roll": 7,
        "player's home": 8,
        "GM screen": 7,
    }
