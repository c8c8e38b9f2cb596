"""What the pages of play point out, and what they no longer offer."""

import re
from importlib import import_module

from django.apps import apps
from django.urls import reverse

from blackfile.tasks import work_through_due
from characters.models import Character
from tests.sessions.play import did, last, npc, undo

CLAWS = {"skill": "martial_arts", "damage": "2"}


def news(reader, path):
    page = reader.browser.get(f"/{path}", headers={"HX-Request": "true"}).text
    return re.findall(r'data-news="(\w+)"', page)


def test_news_is_what_others_say_or_do_to_a_player(game, gm, player, other, hero):
    def say(speaker, **to):
        return speaker.post(f"{game.path}messages/", text="Behind you.", **to)["entry"]

    before = {reader: news(reader, game.path) for reader in (player, other)}
    hit, whisper = did(gm, hero, "damage", amount=2), say(other, to=player.name)
    say(other)
    say(gm, to=gm.name)
    did(player, hero, "roll", skill="pistols")
    did(gm, hero, "roll", skill="pistols", secrecy="secret")
    did(gm, npc(game, "Guard", hidden=False), "kill")
    for path in (game.path, f"characters/{hero['id']}/", f"{game.path}files/"):
        assert news(player, path) == [*before[player], hit["id"], whisper["id"]]
    assert news(other, game.path) == before[other]
    assert news(gm, game.path) == []


def test_what_befell_a_character_before_it_was_theirs_is_no_news(game, gm, other, hero):
    gm.act(hero, "sanity_damage", amount=2)
    handing = did(gm, hero, "hand_over", player=other.name)
    assert news(other, game.path) == [handing["id"]]


def test_what_is_undone_is_no_longer_news(game, gm, player, hero):
    hit = did(gm, hero, "damage", amount=2)
    undo(gm, hit)
    assert hit["id"] not in news(player, game.path)


def test_home_shows_a_call_to_its_own_player_alone(game, gm, player, other, hero):
    def shown():
        return ["Roll called" in each.browser.get(f"/{game.path}").text for each in (player, other)]

    call = gm.act(hero, "call_roll", skill="pistols")["character"]["calls"][0]
    assert shown() == [True, False]
    player.act(hero, "answer", call=call["id"])
    assert shown() == [False, False]


def test_home_puts_the_living_first(game, gm, player, hero):
    gm.act(hero, "kill")
    heir = game.character(player, "Heir")
    page = player.browser.get(f"/{game.path}").text
    assert re.findall(r'id="person-(\w+)"', page) == [heir["id"], hero["id"]]


def test_the_dead_in_an_encounter_cannot_be_ticked_and_are_never_up(game, gm, player, other, hero):
    pike, guard = game.character(other, "Pike"), npc(game, "Guard", hidden=False)
    fight = gm.post(f"{game.path}encounters/", characters=[hero["id"]])
    gm.post(f"encounters/{fight['id']}/join/", characters=[guard["id"], pike["id"]])
    assert "Reyes is up" in other.browser.get(f"/characters/{pike['id']}/").text
    for doomed in (hero, guard):
        gm.act(doomed, "kill")
    screen = gm.browser.get(f"/{game.path}").text
    assert re.findall(r'name="characters" value="(\w+)"', screen) == [pike["id"]]
    assert " is up" not in other.browser.get(f"/characters/{pike['id']}/").text


def test_home_shows_xp_that_waits_to_be_placed(game, gm, player, hero):
    game.start()
    player.act(hero, "roll", skill="pistols")
    game.end(free_xp=4)
    work_through_due()
    assert "XP to place" in player.browser.get(f"/{game.path}").text
    gm.browser.post(reverse("spread", args=[game.id]))
    assert "XP to place" not in player.browser.get(f"/{game.path}").text


def test_an_npcs_hit_waits_on_the_screen_outside_an_encounter(game, gm, hero):
    guard = npc(game, "Guard")
    sheet = gm.act(guard, "attack", target=hero["id"], weapon=CLAWS, dice=[12])["character"]
    [hit] = sheet["hits"]
    assert hit["id"] in gm.browser.get(f"/{game.path}").text
    game.start()
    assert "screen for Guard." in gm.browser.get(f"/sessions/{game.session['id']}/end/").text
    gm.act(guard, "confirm_hit", hit=hit["id"])
    assert guard["id"] not in gm.browser.get(f"/{game.path}").context["sheets"]


def test_undoing_a_start_leaves_a_plan_only_if_there_was_one(game, gm):
    def left():
        return [(s["title"], s["status"]) for s in gm.get(f"{game.path}sessions/")["results"]]

    planned = gm.post(f"{game.path}sessions/", title="Fog")
    for choice in ({"title": "Unplanned"}, {"planned": planned["id"]}):
        gm.browser.post(f"/{game.path}sessions/start/", choice)
        undo(gm, last(game, "start_session"))
        assert left() == [("Fog", "planned")]


def test_an_upgrade_finds_the_npcs_that_were_already_waiting(game, gm, hero):
    hitter, called, _ = (npc(game, name) for name in ("Hitter", "Called", "Idle"))
    gm.act(hitter, "attack", target=hero["id"], weapon=CLAWS, dice=[12])
    gm.act(called, "call_roll", skill="sneak")
    Character.objects.update(waits_on_gm=False)
    import_module("characters.migrations.0003_waits_on_gm").mark_those_that_wait(apps, None)
    shown = gm.browser.get(f"/{game.path}").context["sheets"]
    assert set(shown) == {hero["id"], hitter["id"], called["id"]}
