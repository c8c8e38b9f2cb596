"""The order and the turn, in either game."""

from datetime import timedelta

import pytest

from tests.sessions.play import Fight, ids, npc

pytestmark = pytest.mark.usefixtures("ones")


@pytest.fixture
def cast(either):
    return {name: npc(either, name, hidden=False) for name in "ABC"}


@pytest.fixture
def fight(either, cast):
    return Fight(either, *cast.values())


@pytest.mark.parametrize(("system", "stat"), [("game", "agility"), ("lite", "dexterity")])
def test_initiative_is_the_die_plus_the_stat_and_newcomers_slot_in(request, gm, system, stat):
    game = request.getfixturevalue(system)
    game.character(name="Slow", stats={stat: 3})
    game.character(name="Fast", stats={stat: 8})
    middling = npc(game, "Middling", stats={stat: 5})
    opened = gm.post(f"{game.path}encounters/")
    joined = gm.post(f"encounters/{opened['id']}/join/", characters=[middling["id"]])
    order = [(each["name"], each["initiative"]) for each in joined["combatants"]]
    assert order == [("Fast", 9), ("Middling", 6), ("Slow", 4)]
    assert joined["turn"] == joined["combatants"][0]["id"]


def test_turns_step_through_rounds_and_skip_the_dead(gm, cast, fight):
    fight.step(3)
    assert fight.turn == (2, "A")
    gm.act(cast["B"], "kill")
    fight.step()
    assert fight.turn == (2, "C")
    gm.act(cast["A"], "kill")
    fight.step()
    assert fight.turn == (3, "C")
    gm.act(cast["C"], "kill")
    assert gm.refused("POST", f"{fight.path}next/").code == "nobody_left"


def test_the_turn_follows_its_combatant(gm, cast, fight):
    fight.step()
    fight.post("order", characters=ids(cast[name] for name in "CAB"))
    assert fight.seen() == (1, "B", ["C", "A", "B"])
    gm.act(cast["B"], "reveal", on=False)
    assert fight.turn == (1, "B")
    gm.act(cast["B"], "reveal")
    fight.post("leave", character=cast["C"]["id"])
    assert fight.seen() == (1, "B", ["A", "B"])
    fight.step()
    assert fight.turn == (2, "A")


@pytest.mark.parametrize(("steps", "leaver", "then"), [(1, "B", (1, "C")), (2, "C", (2, "A"))])
def test_removing_whoever_has_the_turn_skips_nobody(cast, fight, steps, leaver, then):
    fight.step(steps)
    fight.post("leave", character=cast[leaver]["id"])
    assert fight.turn == (1, None)
    fight.step()
    assert fight.turn == then


def test_two_gms_step_once(gm, cast, fight):
    fight.post("next", after=cast["A"]["id"])
    assert gm.refused("POST", f"{fight.path}next/", {"after": cast["A"]["id"]}).code == "stale"
    assert fight.turn == (1, "B")


def test_ten_rounds_make_a_minute(either, cast):
    fight = Fight(either, cast["A"])
    fight.step(9)
    assert either.clock["minutes"] == 0
    fight.step()
    assert either.clock["minutes"] == 1


def test_it_stays_open_between_sessions(either, fight, world_clock):
    either.start()
    fight.step()
    either.end()
    world_clock.shift(timedelta(days=7))
    either.start()
    assert (fight.turn, either.clock["minutes"]) == ((1, "B"), 0)


def test_what_is_refused(either, gm, player, outsider, cast, fight):
    twice = {"characters": ids(cast[name] for name in "AAB")}
    assert gm.refused("POST", f"{fight.path}order/", twice).status == 400
    assert gm.refused("POST", f"{fight.path}join/", twice).status == 400
    assert gm.refused("POST", f"{either.path}encounters/").code == "encounter_open"
    assert player.refused("POST", f"{fight.path}next/").status == 403
    assert outsider.refused("GET", fight.path).status == 404
    fight.post("end")
    assert gm.refused("POST", f"{fight.path}next/").code == "not_open"
