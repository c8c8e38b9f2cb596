import hashlib
import json

import pytest


def plan(game, **plan):
    session = game.gm.post(f"{game.path}sessions/", **plan)
    return f"sessions/{session['id']}/"


def answers(caller, path):
    return {each["username"]: each["answer"] for each in caller.get(path)["answers"]}


def test_players_answer_and_change_their_minds(game, gm, player, other):
    path = plan(game, title="The lighthouse", starts_at="2031-01-08T19:30:00Z", place="Gwen's")
    player.post(f"{path}answer/", answer="maybe")
    other.post(f"{path}answer/", answer="no")
    assert player.post(f"{path}answer/", answer="yes")["my_answer"] == "yes"
    assert answers(gm, path) == answers(other, path) == {"ana": "yes", "ben": "no"}
    assert player.refused("POST", f"{path}answer/", {"answer": "perhaps"}).attr == "answer"

    gm.call("DELETE", f"members/{game.member_id(other)}/")
    assert answers(gm, path) == {"ana": "yes"}


@pytest.mark.parametrize(
    ("moved_to", "kept"), [("2031-01-08T20:30:00Z", {"ana": "yes"}), ("2031-01-09T19:30:00Z", {})]
)
def test_an_answer_holds_only_for_the_same_night(game, gm, player, moved_to, kept):
    path = plan(game, starts_at="2031-01-08T19:30:00Z")
    player.post(f"{path}answer/", answer="yes")
    gm.patch(path, starts_at=moved_to)
    assert answers(player, path) == kept
    assert game.log(player)[-1]["action"] == "move_session"


def test_only_a_gm_plans(game, player, outsider):
    path = plan(game)
    for method, where in (("POST", f"{game.path}sessions/"), ("PATCH", path), ("DELETE", path)):
        assert player.refused(method, where, {}).status == 403
        assert outsider.refused(method, where, {}).status == 404
    assert outsider.refused("POST", f"{path}answer/", {"answer": "yes"}).status == 404
    assert player.browser.get(f"/{path}edit/").status_code == 403


def test_a_session_can_be_called_off_or_answered_until_it_starts(game, gm, player):
    dropped, played = plan(game, title="Never", starts_at="2031-01-08T19:30:00Z"), plan(game)
    gm.call("DELETE", dropped)
    assert player.refused("GET", dropped).status == 404
    assert game.log(player)[-1]["text"] == "A session is called off: Never."
    gm.post(f"{played}start/")
    assert gm.refused("DELETE", played).status == 409
    assert player.refused("POST", f"{played}answer/", {"answer": "yes"}).status == 409


def test_prep_never_reaches_a_player(game, gm, player):
    path = plan(game, starts_at="2031-01-08T19:30:00Z", prep="The keeper is a zombie.")
    lists = [game.path + part for part in ("", "sessions/", "log/", "search/?q=keeper")]

    def shown(caller):
        replies = [json.dumps(caller.get(each)) for each in (path, *lists)]
        return "".join(replies + [caller.browser.get(f"/{each}").text for each in (path, *lists)])

    for step in ("answer", "start", "end"):
        assert "zombie" in shown(gm)
        assert "zombie" not in shown(player)
        assert "prep" not in player.get(path)
        gm.post(f"{path}{step}/", **({"answer": "yes"} if step == "answer" else {}))
    assert "zombie" not in gm.get(f"files/{gm.get(path)['recap']}/")["body"]


def test_writing_prep_tells_the_players_nothing(game, gm, player):
    path = plan(game, starts_at="2031-01-08T19:30:00Z")
    before = player.get(path), game.log(player)
    gm.patch(path, prep="Fog.")
    assert (player.get(path), game.log(player)) == before


def test_stale_prep_is_refused(game, gm):
    path, was = plan(game, prep="Fog."), hashlib.sha256(b"Fog.").hexdigest()
    gm.patch(path, prep="Rain.", was=was)
    assert gm.refused("PATCH", path, {"prep": "Snow.", "was": was}).code == "stale"
    assert gm.get(path)["prep"] == "Rain."


@pytest.mark.parametrize(
    ("local", "zone", "utc"),
    [
        ("2031-03-29T19:30", "Europe/Berlin", "2031-03-29T18:30:00Z"),
        ("2031-03-30T19:30", "Europe/Berlin", "2031-03-30T17:30:00Z"),
        ("2031-11-01T19:30", "America/Chicago", "2031-11-02T00:30:00Z"),
        ("2031-11-02T19:30", "America/Chicago", "2031-11-03T01:30:00Z"),
        # Browsers still use this old name.
        ("2031-01-08T19:30", "Asia/Calcutta", "2031-01-08T14:00:00Z"),
        ("2031-01-08T19:30+01:00", "America/Chicago", "2031-01-08T18:30:00Z"),
    ],
)
def test_a_time_is_what_the_clocks_will_show_that_day(game, player, local, zone, utc):
    assert player.get(plan(game, starts_at=local, zone=zone))["starts_at"] == utc


@pytest.mark.parametrize(
    ("local", "zone", "told"),
    [
        ("2031-03-30T02:30", "Europe/Berlin", "02:30 never comes"),
        ("2031-10-26T02:30", "Europe/Berlin", "02:30 comes twice"),
        ("2031-01-08T19:30", None, "with its zone"),
        ("2031-01-08T19:30", "Mars/Olympus", "Name a time zone"),
        ("0001-01-01T00:00+14:00", None, "between the years"),
    ],
)
def test_a_doubtful_time_is_refused(game, gm, local, zone, told):
    refusal = gm.refused("POST", f"{game.path}sessions/", {"starts_at": local, "zone": zone})
    assert refusal.status == 400
    assert told in refusal.detail


def test_the_form_changes_only_what_it_sends(game, gm):
    path = plan(game, title="Fog", starts_at="2031-01-08T19:30:00Z", place="Gwen's", prep="Rain.")
    before = gm.get(path)
    gm.browser.post(f"/{path}edit/", {"place": ""})
    assert gm.get(path) == before | {"place": ""}
    gm.browser.post(f"/{path}edit/", {"starts_at": ""})
    assert gm.get(path) == before | {"place": "", "starts_at": None}


def test_a_title_and_a_place_stay_text(game, player):
    hostile = '<script>alert(1)</script> https://example.com/"onclick="x'
    path = plan(game, title=hostile, place=hostile, starts_at="2031-01-08T19:30:00Z")
    for page in (path, game.path, f"{game.path}sessions/"):
        html = player.browser.get(f"/{page}").text
        assert "&lt;script&gt;" in html
        assert "<script>alert" not in html
        assert '"onclick' not in html


def test_sessions_come_whole_unless_a_limit_or_a_status_is_given(game, gm, player):
    game.start()
    game.end()
    game.start()
    for title in ("Soon", "Later"):
        gm.post(f"{game.path}sessions/", title=title)

    def listed(query):
        found = player.get(f"{game.path}sessions/?{query}")
        return [each["number"] or each["title"] for each in found["results"]], found["next"]

    assert listed("") == ([1, 2, "Soon", "Later"], None)
    assert listed("status=ended") == ([1], None)
    assert listed("status=live") == ([2], None)
    first, more = listed("status=planned&limit=1")
    assert first == ["Soon"]
    assert listed(more.partition("?")[2]) == (["Later"], None)
