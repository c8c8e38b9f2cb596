"""A player cannot tell a world with hidden combatants from one without. They are x, y and z."""

from itertools import groupby

import pytest

from tests.sessions.play import Fight, ids, npc, texts
from tests.support.api import Game

pytestmark = pytest.mark.usefixtures("ones")


class World:
    def __init__(self, gm, player, system, order):
        self.game, self.player = Game(gm, player, system=system), player
        self.cast = {
            name: self.game.character(name=name) if name.isupper() else npc(self.game, name)
            for name in order
        }
        self.fight = Fight(self.game, *self.cast.values())
        self.views = [self.fight.seen(player)]

    def look(self):
        self.views.append(self.fight.seen(self.player))

    def play_until(self, *turn):
        while self.fight.turn != turn:
            self.fight.step()
            self.look()

    def post(self, verb, **body):
        self.fight.post(verb, **body)
        self.look()

    def witnessed(self):
        return [view for view, _ in groupby(self.views)], texts(self.game, self.player)


def eventful(world):
    cast = world.cast
    world.play_until(2, "B")
    world.post("leave", character=cast["B"]["id"])
    world.play_until(3, "A")
    world.post("order", characters=ids(cast[name] for name in reversed(cast) if name != "B"))
    world.play_until(4, "A")
    if "y" in cast:
        world.game.gm.act(cast["y"], "kill")
        world.post("leave", character=cast["x"]["id"])
        world.post("join", characters=[cast["x"]["id"]])
    world.play_until(5, "C")
    world.post("end")
    return world.witnessed()


@pytest.mark.parametrize("system", ["scp-d12", "cthulhu-lite"])
def test_hidden_first_middle_and_last_leave_no_trace(gm, player, system):
    haunted, plain = (eventful(World(gm, player, system, order)) for order in ("xAByCz", "ABC"))
    assert haunted == plain
    assert [view[:2] for view in plain[0][:4]] == [(1, "A"), (1, "B"), (1, "C"), (2, "A")]


def test_nor_when_the_first_in_a_round_bleeds_to_death(gm, player):
    haunted, plain = (World(gm, player, "scp-d12", order) for order in ("AxB", "AB"))
    for world in (haunted, plain):
        gm.act(world.cast["A"], "condition", name="bleeding", damage=16)
        world.play_until(3, "B")
    assert haunted.witnessed() == plain.witnessed()


def test_the_marker_stays_on_one_revealed_in_its_turn_while_the_hidden_act(gm, player):
    world = World(gm, player, "scp-d12", "AxyB")
    world.play_until(1, "x")
    gm.act(world.cast["x"], "reveal")
    world.fight.step()
    assert world.fight.seen(player) == (1, "x", ["A", "x", "B"])


def test_a_player_is_not_told_initiative(gm, player):
    world = World(gm, player, "scp-d12", "Ax")
    [seen] = player.get(world.fight.path)["combatants"]
    assert not {"initiative", "hidden"} & set(seen)
