from datetime import UTC, datetime, timedelta

import pytest
from django.test import Client
from icalendar import Calendar

from tests.support.api import Game

NIGHT = "2031-03-30T19:30:00+02:00"


@pytest.fixture
def link(game, player):
    return player.post("me/calendar/")["url"]


def events(link):
    response = Client().get(link)
    assert response["Content-Type"].startswith("text/calendar")
    return Calendar.from_ical(response.content).walk("VEVENT")


def test_a_feed_holds_the_dated_sessions_of_ones_own_campaigns(game, gm, link):
    gm.post(f"{game.path}sessions/", title="Fog", starts_at=NIGHT, minutes=180, prep="Zombies.")
    gm.post(f"{game.path}sessions/", title="Some day")
    gm.post(f"{Game(gm).path}sessions/", title="Another table", starts_at=NIGHT)
    [event] = events(link)
    assert event["summary"] == "Site 19: Fog"
    assert event.start == datetime(2031, 3, 30, 17, 30, tzinfo=UTC)
    assert event.end - event.start == timedelta(hours=3)
    assert b"Zombies" not in Client().get(link).content


def test_an_event_follows_its_session(game, gm, link):
    path = f"sessions/{gm.post(f'{game.path}sessions/', starts_at=NIGHT)['id']}/"
    [first] = events(link)
    gm.patch(path, prep="Zombies.")
    assert events(link) == [first]
    gm.patch(path, starts_at="2031-04-06T17:30:00Z")
    [moved] = events(link)
    assert (moved["uid"], moved.start) == (first["uid"], first.start + timedelta(days=7))
    assert moved["sequence"] > first["sequence"]
    gm.call("DELETE", path)
    assert events(link) == []


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Flat 2; ring twice, then wait: C\\D",) * 2,
        ("Café 🕯" * 13,) * 2,
        ("x\r\nEND:VEVENT\r\nBEGIN:VEVENT", "x END:VEVENT BEGIN:VEVENT"),
    ],
)
def test_any_text_is_read_back(game, gm, link, typed, read):
    gm.post(f"{game.path}sessions/", title=typed, place=typed, starts_at=NIGHT)
    [event] = events(link)
    assert (event["summary"], event["location"]) == (f"Site 19: {read}", read)
    assert max(map(len, Client().get(link).content.split(b"\r\n"))) <= 75


def test_a_link_is_replaced_or_revoked(player, other, link):
    others, new = other.post("me/calendar/")["url"], player.post("me/calendar/")["url"]
    assert [Client().get(each).status_code for each in (link, new)] == [404, 200]
    player.call("DELETE", "me/calendar/")
    assert [Client().get(each).status_code for each in (new, others)] == [404, 200]


def test_leaving_a_campaign_empties_the_feed(game, gm, player, link):
    gm.post(f"{game.path}sessions/", starts_at=NIGHT)
    gm.call("DELETE", f"members/{game.member_id(player)}/")
    assert events(link) == []


@pytest.mark.parametrize(("hours_early", "moves"), [(1, False), (96, True)])
def test_a_session_played_on_another_day_moves_to_it(
    game, gm, link, world_clock, hours_early, moves
):
    night = datetime.fromisoformat(NIGHT)
    planned = gm.post(f"{game.path}sessions/", starts_at=NIGHT)
    [first] = events(link)
    world_clock.move_to(began := night - timedelta(hours=hours_early), tick=False)
    gm.post(f"sessions/{planned['id']}/start/")
    [event] = events(link)
    assert event.start == (began if moves else night)
    assert (event["sequence"] > first["sequence"]) == moves
