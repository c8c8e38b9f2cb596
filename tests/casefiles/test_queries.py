"""Query counts, sign-in included. They are the same for a few files and for many."""

import pytest

from campaign.log.search import index_a_batch
from tests.blackfile.test_queries import count
from tests.casefiles.cabinet import at


@pytest.mark.parametrize("crowd", [1, 12])
def test_query_counts(cabinet, game, gm, player, other, hero, crowd):
    parts = ["[[Reyes]]"]
    for number in range(crowd):
        cabinet.shared(f"Well {number}", "Water. [[Hub]]", by=other)
        other.post(f"{game.path}messages/", text="Water!")
        cabinet.show(file=cabinet.write(f"Letter {number}")["id"], to=["ben"])
        parts += [f"[[Well {number}]]", cabinet.picture()["markdown"]]
    hub = cabinet.shared("Hub", " ".join(parts))
    player.post(at(hub, "mark-read/"))
    index_a_batch(game.id)
    paths = {"list": f"{game.path}files/", "file": at(hub), "search": f"{game.path}search/?q=water"}
    # For a player's API call, a player's page and a GM's page.
    counts = {
        name: (
            count(lambda path=path: player.send("GET", path)),
            count(lambda path=path: player.browser.get(f"/{path}")),
            count(lambda path=path: gm.browser.get(f"/{path}")),
        )
        for name, path in paths.items()
    }
    assert counts == {"list": (3, 3, 3), "file": (9, 10, 14), "search": (10, 10, 12)}
