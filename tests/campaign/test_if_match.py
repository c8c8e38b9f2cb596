from datetime import timedelta

import pytest

from tests.support.discord import URLS
from tests.support.routes import OPERATIONS, furnish

CAMPAIGN = "campaigns/{campaign_id}/"
# Two different edits of each thing.
EDITS = {
    CAMPAIGN: ({"name": "Site 17"}, {"name": "Site 18"}),
    f"{CAMPAIGN}clock/": ({"pace": 2}, {"pace": 3}),
    f"{CAMPAIGN}library/{{key}}/": ({"listing": {"name": "Rope"}}, {"listing": {"name": "Cord"}}),
    f"{CAMPAIGN}tables/{{table_id}}/": (
        {"name": "A", "text": "x\ny"},
        {"name": "B", "text": "y\nz"},
    ),
    f"{CAMPAIGN}webhooks/{{audience}}/": ({"url": URLS["gm"]}, {"url": URLS["gm"] + "2"}),
    "characters/{character_id}/": ({"notes": "One"}, {"notes": "Two"}),
    "files/{file_id}/": ({"body": "One"}, {"body": "Two"}),
    "members/{member_id}/": ({"role": "gm"}, {"role": "player"}),
    "sessions/{session_id}/": ({"prep": "One"}, {"prep": "Two"}),
}
EDITING = [each for each in OPERATIONS if each.method in ("PUT", "PATCH")]


def if_match(tag):
    return {"If-Match": tag}


def refusal(reply):
    return reply.status_code, reply.json()["errors"][0]["code"]


@pytest.mark.parametrize("operation", EDITING, ids=str)
def test_an_edit_of_what_has_since_changed_is_refused(game, gm, player, operation):
    rope = gm.post(f"{game.path}library/", kind="item", listing={"name": "Twine"})
    path = operation.path(furnish(game, player) | {"listing": rope["key"]})
    first, second = EDITS[operation.route]
    old = gm.send("GET", path)["ETag"]
    edited = gm.send(operation.method, path, first, **if_match(old))
    assert edited.status_code == 200
    assert old != edited["ETag"] == gm.send("GET", path)["ETag"]

    before = gm.get(path), game.log()
    assert refusal(gm.send(operation.method, path, second, **if_match(old))) == (409, "stale")
    assert (gm.get(path), game.log()) == before
    assert gm.send(operation.method, path, second, **if_match(edited["ETag"])).status_code == 200


@pytest.mark.parametrize(
    ("header", "status"),
    [("*", 200), ("W/{}", 200), ('"other", {}', 200), ('"other"', 409), ("nonsense", 409)],
)
def test_the_headers_forms(game, gm, header, status):
    header = header.format(gm.send("GET", game.path)["ETag"])
    assert gm.send("PATCH", game.path, {"name": "New"}, **if_match(header)).status_code == status


def test_a_stale_deletion_deletes_nothing(game, gm):
    path = f"characters/{game.character(kind='npc')['id']}/"
    assert refusal(gm.send("DELETE", path, **if_match('"old"'))) == (409, "stale")
    assert gm.send("DELETE", path, **if_match(gm.send("GET", path)["ETag"])).status_code == 204


def test_an_action_takes_the_sheets_etag_and_its_retry_is_not_stale(player, hero):
    path = f"characters/{hero['id']}/"
    read, key = if_match(player.send("GET", path)["ETag"]), {"Idempotency-Key": "ouch"}
    hurt = ("POST", f"{path}actions/damage/", {"amount": 3})
    assert [player.send(*hurt, **read, **key).status_code for _ in range(2)] == [200, 200]
    assert refusal(player.send(*hurt, **read)) == (409, "stale")
    assert player.sheet(hero)["hp"]["current"] == 9


def test_stale_is_the_last_thing_checked(game, gm, player, outsider):
    edits = [(outsider, "New"), (player, "New"), (gm, 5), (gm, "New")]
    replies = [who.send("PATCH", game.path, {"name": n}, **if_match('"old"')) for who, n in edits]
    assert [reply.status_code for reply in replies] == [404, 403, 400, 409]


def test_a_running_clock_makes_nothing_stale(world_clock, game, gm, hero):
    paths = [game.path, f"{game.path}clock/", f"characters/{hero['id']}/"]
    tags = [gm.send("GET", path)["ETag"] for path in paths]
    world_clock.shift(timedelta(minutes=5))
    assert [gm.send("GET", path)["ETag"] for path in paths] == tags


def test_an_etag_betrays_no_secret(gm, player, hero):
    path = f"characters/{hero['id']}/"
    tag = player.send("GET", path)["ETag"]
    gm.patch(path, gm_notes="She is the mole.")
    assert player.send("GET", path)["ETag"] == tag


def test_the_header_is_never_ignored_and_tells_an_outsider_nothing(game, gm, outsider):
    def say(caller, path):
        reply = caller.send("POST", f"{path}messages/", {"text": "Hi"}, **if_match('"old"'))
        return reply.status_code, reply.text

    assert say(gm, game.path)[0] == 400
    assert say(outsider, game.path) == say(outsider, "campaigns/absent/")
