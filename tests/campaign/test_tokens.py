import hashlib
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.models import ApiToken
from tests.support.api import Caller, Game
from tests.support.discord import SECRETS
from tests.support.routes import OPERATIONS, Operation, furnish
from tests.support.stored import everything_stored, text_of

ONLY_ASKS = re.compile(r"(odds|preview|forecast)/$")
OF_THE_ACCOUNT = [
    each for each in OPERATIONS if not re.search(r"{(?!user_id|token_id)", each.route)
]
OF_A_CAMPAIGN = [each for each in OPERATIONS if each not in OF_THE_ACCOUNT]
INVITING = [each for each in OPERATIONS if each.route.endswith("/invites/")]
READS = [each for each in OF_A_CAMPAIGN if each.method == "GET"]


def with_token(owner, **limits):
    return Caller(owner.name, owner.post("me/tokens/", name="Bot", **limits)["token"])


def statuses(caller, operations, ids, **headers):
    return {
        str(each): caller.send(each.method, each.path(ids), **headers).status_code
        for each in operations
    }


def other_than(found, *expected):
    assert found
    return {operation: status for operation, status in found.items() if status not in expected}


@pytest.fixture
def ids(game, player):
    return furnish(game, player)


def test_a_token_is_named_shown_once_and_stored_hashed(player):
    made = player.post("me/tokens/", name="Dice bot")
    assert Caller("ana", made["token"]).get("me/")["username"] == "ana"
    listed = player.send("GET", "me/tokens/")
    assert listed.json()["results"][0]["name"] == "Dice bot"
    assert made["token"] not in listed.text + player.browser.get("/account/tokens/").text
    assert made["token"] not in everything_stored()
    digest = hashlib.sha256(made["token"].encode()).hexdigest()
    assert ApiToken.objects.get(pk=made["id"]).digest == digest


def test_the_page_makes_limits_and_revokes_a_token(game, player):
    assert "Site 19" in player.browser.get("/account/tokens/new/").text
    form = {"name": "Overlay", "campaign": game.id, "read_only": "true"}
    shown = player.browser.post("/account/tokens/new/", form)
    assert "no-store" in shown["Cache-Control"]
    bot = Caller("ana", re.search(r'value="(bf_[\w-]+)"', shown.text)[1])
    assert bot.get(game.path)["name"] == "Site 19"
    assert re.search("Overlay.*Site 19.*reads only", player.browser.get("/account/tokens/").text)

    token = player.get("me/tokens/")["results"][0]
    assert (token["campaign"], token["read_only"]) == (game.id, True)
    player.browser.post(f"/account/tokens/{token['id']}/revoke/")
    assert bot.refused("GET", game.path).status == 401


def test_only_its_owner_revokes_a_token(gm, player):
    made = player.post("me/tokens/", name="Bot")
    bot, path = Caller("ana", made["token"]), f"me/tokens/{made['id']}/"
    assert gm.refused("DELETE", path).status == 404
    assert gm.browser.post(f"/account/tokens/{made['id']}/revoke/").status_code == 404
    assert bot.send("GET", "me/").status_code == 200
    player.call("DELETE", path)
    assert bot.refused("GET", "me/").status == 401


def test_a_token_needs_a_name_and_a_campaign_of_ones_own(game, outsider):
    assert outsider.refused("POST", "me/tokens/", {"name": " "}).attr == "name"
    foreign = outsider.refused("POST", "me/tokens/", {"name": "Bot", "campaign": game.id})
    assert (foreign.status, foreign.attr) == (400, "campaign")


def test_a_campaigns_token_goes_with_the_campaign(game, gm):
    bot = with_token(gm, campaign=game.id)
    gm.post(f"{game.path}delete/", name="Site 19")
    assert bot.refused("GET", "me/").status == 401


def test_nothing_answers_without_a_token(ids):
    assert other_than(statuses(Caller("nobody", "bf_wrong"), OPERATIONS, ids), 401) == {}


def test_a_token_does_not_open_the_pages(player):
    page = player.http.get("/account/tokens/", headers={"Authorization": f"Bearer {player.token}"})
    assert page["Location"].startswith("/sign-in/")


def test_a_reading_token_is_refused_every_write(ids, gm):
    writes = [each for each in OPERATIONS if each.method != "GET"]
    writes = [each for each in writes if not ONLY_ASKS.search(each.route)]
    assert other_than(statuses(with_token(gm, read_only=True), writes, ids), 403) == {}


def test_a_reading_token_stores_nothing_and_reads_no_credential(ids, gm):
    reader = with_token(gm, read_only=True)
    with CaptureQueriesContext(connection) as queries:
        replies = [reader.send(each.method, each.path(ids)) for each in OPERATIONS]
    assert [q["sql"] for q in queries if q["sql"].startswith(("INSERT", "UPDATE", "DELETE"))] == []
    seen = "".join(map(text_of, replies))
    assert "Reyes" in seen
    assert [each for each in (ids["code"], SECRETS["table"], gm.token) if each in seen] == []


def test_a_reading_token_may_ask_the_odds(player, hero):
    odds = f"characters/{hero['id']}/actions/roll/odds/"
    reader = with_token(player, read_only=True)
    assert reader.post(odds, skill="pistols") == player.post(odds, skill="pistols")


@pytest.mark.parametrize("name", ["gm", "player"])
def test_a_limited_token_reads_what_its_owner_does(request, ids, game, name):
    owner = request.getfixturevalue(name)
    expected = statuses(owner, READS, ids) | {"GET campaigns/{campaign_id}/invites/": 403}
    assert statuses(with_token(owner, campaign=game.id), READS, ids) == expected
    assert statuses(with_token(owner, campaign=game.id, read_only=True), READS, ids) == expected


def test_a_campaigns_token_plays_there(game, player, hero):
    hurt = with_token(player, campaign=game.id).act(hero, "damage", amount=3)
    assert hurt["character"]["hp"]["current"] == 9


def test_a_campaigns_token_gets_no_invite_which_would_make_an_account(ids, game, gm):
    assert other_than(statuses(with_token(gm, campaign=game.id), INVITING, ids), 403) == {}


def test_a_campaigns_token_finds_no_other_campaign(ids, gm):
    own = Game(gm)
    bot = with_token(gm, campaign=own.id)
    absent = dict.fromkeys(ids, "1")
    found = statuses(bot, OF_A_CAMPAIGN, ids)
    assert found == statuses(bot, OF_A_CAMPAIGN, absent)
    assert other_than(found, 404) == dict.fromkeys(map(str, INVITING), 403)
    assert [each["id"] for each in bot.get("campaigns/")["results"]] == [own.id]


@pytest.mark.parametrize("limit", ["campaign", "read_only"])
def test_a_limited_token_cannot_touch_the_account_even_an_admins(ids, game, gm, limit):
    bot = with_token(gm, **{limit: game.id if limit == "campaign" else True})
    allowed = other_than(statuses(bot, OF_THE_ACCOUNT, ids), 403)
    assert allowed == {"GET me/": 200, "GET campaigns/": 200}


def test_a_limit_does_not_tell_hidden_from_absent(game, player):
    hidden, bot = game.character(kind="npc"), with_token(player, campaign=game.id, read_only=True)
    assert bot.cannot(hidden, "retire") == bot.cannot({"id": "0" * len(hidden["id"])}, "retire")


def test_a_token_loses_what_its_owner_does(ids, game, gm, player):
    bot = with_token(player, campaign=game.id)
    gm.call("DELETE", f"members/{ids['member_id']}/")
    assert other_than(statuses(bot, {*READS} - {*INVITING}, ids), 404) == {}


class TestViewAs:
    @pytest.fixture
    def as_ana(self, ids):
        return {"View-As": ids["member_id"]}

    def test_a_gm_reads_just_what_the_player_would(self, ids, gm, player, as_ana):
        hers_alone = {
            Operation("GET", f"campaigns/{{campaign_id}}/{part}/")
            for part in ("stream", "export/mine")
        }
        for each in {*READS} - hers_alone:
            hers, his = player.send("GET", each.path(ids)), gm.send("GET", each.path(ids), **as_ana)
            assert his.status_code == hers.status_code, each
            if hers["Content-Type"] == "application/json":
                assert his.json() == hers.json(), each
        for each in hers_alone:
            assert gm.send("GET", each.path(ids), **as_ana).status_code == 403

    def test_private_notes_stay_private(self, ids, game, gm, player, as_ana):
        note = player.post(f"{game.path}files/", title="Diary", body="I distrust Quillon.")
        paths = [each.path(ids | {"file_id": note["id"]}) for each in READS]
        paths.append(f"{game.path}search/?q=distrust")
        assert "Quillon" in "".join(text_of(player.send("GET", path)) for path in paths)
        assert [
            path for path in paths if "Quillon" in text_of(gm.send("GET", path, **as_ana))
        ] == []

    def test_nothing_can_be_done_as_them(self, ids, gm, as_ana):
        writes = [o for o in OPERATIONS if o.method != "GET" and not ONLY_ASKS.search(o.route)]
        assert other_than(statuses(gm, writes, ids, **as_ana), 403) == {}

    def test_their_account_and_other_campaigns_are_out_of_reach(self, ids, gm, player, as_ana):
        for path in ("me/", "me/tokens/", "campaigns/", Game(player).path):
            assert gm.send("GET", path, **as_ana).status_code == 404

    def test_a_player_cannot_look_as_anyone(self, ids, other, as_ana):
        assert other_than(statuses(other, READS, ids, **as_ana), 404) == {}

    def test_their_idempotency_keys_stay_theirs(self, ids, gm, player, as_ana):
        roll, key = f"characters/{ids['character_id']}/actions/roll/", {"Idempotency-Key": "1"}
        assert (
            gm.send("POST", f"{roll}odds/", {"skill": "sneak"}, **as_ana, **key).status_code == 200
        )
        assert player.send("POST", roll, {"skill": "sneak"}, **key).status_code == 200
