import json
from contextlib import contextmanager

import httpx

from tests.support.api import Caller, Game


@contextmanager
def listening(caller, game, **headers):
    headers |= {"Authorization": f"Bearer {caller.token}", "Accept": "text/event-stream"}
    with caller.http.stream("GET", f"/api/v1/{game.path}stream/", headers=headers) as response:
        assert response.status_code == 200
        lines = response.iter_lines()
        yield (json.loads(line[6:]) for line in lines if line.startswith("data: "))


def test_a_stream_carries_what_its_reader_may_see_resumes_and_ends(site):
    gm, ana, ben = map(site.add_user, ["gwen", "ana", "ben"])
    game = Game(gm, ana, ben)
    hero = game.character(ana)
    # Ben is on a second web process.
    site.serve()
    ben = Caller("ben", ben.token, httpx.Client(base_url=site.url, timeout=30))

    with listening(ana, game) as hers, listening(ben, game) as his:
        ana.act(hero, "sanity_damage", amount=2)
        ana.act(hero, "damage", amount=4, lethal=True)
        assert next(hers)["action"] == "sanity_damage"
        assert next(hers)["result"]["sanity_lost"] == 2
        seen = next(his)
        assert (seen["text"], seen["notes"]) == ("Reyes takes 4 lethal damage.", [])

    missed = [ana.act(hero, "roll", skill="sneak")["entry"]["id"] for _ in range(3)]
    with listening(ben, game, **{"Last-Event-ID": seen["id"]}) as his:
        assert [next(his)["id"] for _ in missed] == missed
        gm.call("DELETE", f"members/{game.member_id(ben)}/")
        assert list(his) == []
