"""The same night for programs, over real HTTP, with a real worker and beat."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import httpx

from tests.support.api import Caller, Game
from tests.support.services import eventually


def test_the_night(site):
    gm, ana, ben = map(site.add_user, ["gwen", "ana", "ben"])
    game = Game(gm, ana, ben)
    build = {"stats": {"agility": 5}, "skills": {"pistols": 5}, "tags": {"physical": "pistols"}}
    reyes = ana.post(f"{game.path}characters/", name="Reyes", kind="player", **build)
    pike = ben.post(f"{game.path}characters/", name="Pike", kind="player")
    assert ana.cannot(reyes, "roll", skill="pistols").code == "not_active"
    gm.act(reyes, "approve")
    gm.act(pike, "approve")

    game.start()
    result = ana.act(reyes, "roll", skill="pistols", dice=[6, 4])["entry"]["result"]
    assert (result["total"], result["xp"]) == (15, 3)
    assert result["split"] == {"agility": 2, "perception": 1}
    assert ana.cannot(reyes, "buy", skill="pistols").detail == "Pistols 6 costs 18 XP; you have 3."
    ana.act(reyes, "roll", skill="pistols", dice=[12], modifier=10)
    assert ana.act(reyes, "buy", skill="pistols")["character"]["skills"]["pistols"]["rank"] == 6
    ben.act(pike, "check", stats=["willpower"])
    hurt = ana.act(reyes, "damage", amount=11, lethal=True)["character"]
    assert (hurt["hp"]["current"], hurt["sanity"]["current"]) == (1, 6)
    game.advance(60)
    assert ana.sheet(reyes)["hp"]["current"] == 7

    game.end(free_xp=10, overrides={pike["id"]: 4}, pace=0)
    eventually(lambda: ben.sheet(pike)["free_xp"] == 4)
    assert ana.act(reyes, "allocate", skills={"pistols": 10})["character"]["free_xp"] == 0
    assert gm.get(f"{game.path}free-xp/")["results"] == [
        {"character": pike["id"], "name": "Pike", "amount": 4}
    ]

    # Reading changes nothing, so only beat can be what heals her.
    gm.patch(f"{game.path}clock/", pace=1440)
    eventually(lambda: ana.sheet(reyes)["hp"]["current"] == 12, seconds=60)
    game.start()
    assert ben.sheet(pike)["free_xp"] == 0
    assert game.log(ben)[-1]["text"] == "Pike forfeits 4 unplaced free XP."

    buy_twenty_at_once(site, game, ana, reyes)
    retry_twenty_at_once(site, ana, reyes)


def twenty_at_once(site, player, path, body, **headers):
    together = Barrier(20)

    def send(_):
        with httpx.Client(base_url=site.url, timeout=30) as http:
            caller = Caller(player.name, player.token, http)
            together.wait()
            return caller.send("POST", path, body, **headers)

    with ThreadPoolExecutor(20) as pool:
        return list(pool.map(send, range(20)))


def buy_twenty_at_once(site, game, player, character):
    game.gm.act(character, "adjust_xp", stat="charm", amount=24, reason="Enough for one rank")
    path = f"characters/{character['id']}/actions/buy/"
    replies = twenty_at_once(site, player, path, {"stat": "charm"})
    assert sorted(reply.status_code for reply in replies) == [200] + [409] * 19
    charm = player.sheet(character)["stats"]["charm"]
    assert (charm["natural"], charm["xp"]) == (5, 0)


def retry_twenty_at_once(site, player, character):
    path = f"characters/{character['id']}/actions/damage/"
    replies = twenty_at_once(site, player, path, {"amount": 1}, **{"Idempotency-Key": "ouch"})
    assert {(reply.status_code, reply.text) for reply in replies} == {(200, replies[0].text)}
    assert player.sheet(character)["hp"]["current"] == 11
