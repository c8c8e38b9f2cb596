"""Plays any game through its public surface, the way the server does, without a database."""

import copy
import json
import random
from contextlib import contextmanager
from functools import cache

import pytest
from pydantic import TypeAdapter

from rules.actions import Setting
from rules.fields import key_of
from rules.inputs import Json
from rules.library import Library
from rules.problems import Problem
from rules.scene import Scene
from rules.sheets import Sheet


class SeededDice:
    def __init__(self, seed):
        self._random = random.Random(seed)

    def roll(self, sides):
        return self._random.randint(1, sides)

    def new_id(self):
        return f"{self._random.getrandbits(48):012x}"


class ScriptedDice(SeededDice):
    """Shows only the faces that a test has queued, so no test depends on luck."""

    def __init__(self):
        super().__init__(seed=0)
        self._faces = []

    def will_show(self, *faces):
        self._faces = list(faces)

    def roll(self, sides):
        assert self._faces, f"an unscripted d{sides} was rolled"
        face = self._faces.pop(0)
        assert 1 <= face <= sides, f"a d{sides} cannot show {face}"
        return face


class Reading:
    """What one reader makes of an outcome's lines."""

    def __init__(self, lines, *audiences):
        seen = [line for line in lines if line.audience in audiences]
        self.text = " ".join(line.text for line in seen if line.text)
        self.result = {key: value for line in seen for key, value in line.result.items()}


class Told:
    """An outcome as each audience reads it. Indexing gives the owner's result."""

    def __init__(self, outcome):
        self.flags = outcome.flags
        self.table = Reading(outcome.lines, "table")
        self.owner = Reading(outcome.lines, "table", "owner")
        self.gm = Reading(outcome.lines, "table", "owner", "gm")
        # All that the table is told of an NPC.
        self.onlookers = Reading([line for line in outcome.lines if line.numberless], "table")
        self.others = {key: Told(other) for key, other in outcome.others.items()}
        self.withheld = outcome.withheld

    def __getitem__(self, key):
        return self.owner.result[key]


adapter_for = cache(TypeAdapter)


def as_declared(declared, value):
    """`value` as it would be sent, with no key too many or too few and none of the wrong type."""
    return adapter_for(declared).validate_json(json.dumps(value), strict=True, extra="forbid")


def check_results(game, action, outcome):
    """Holds every action in every test to its declared result, for each reader of its entry."""
    told = Told(outcome)
    for reading in (told.onlookers, told.table, told.owner, told.gm):
        if reading.text:
            as_declared(game.actions[action].result, reading.result)
    if outcome.withheld:
        check_results(game, action, outcome.withheld)
    for other in outcome.others.values():
        check_results(game, "give" if action == "pass_item" else "damage", other)


class Company(dict):
    """The other characters in the scene, each a `Played`, by id."""

    def names(self):
        return {key: each.sheet.name for key, each in self.items() if each.status == "active"}

    def sheet(self, key):
        return self[key].sheet


class Played:
    """One character in a live session. The GM makes it, unless it is a player's `draft`."""

    def __init__(
        self, game, *, house=None, dice=None, draft=False, kind="player", name="Ada", **build
    ):
        self.game = game
        self.house = _json(house or {}).read(game.house_rules)
        self.dice = dice or ScriptedDice()
        self.minute = 0
        self.live = True
        self.encounter_open = False
        self.library = Library(game.first_library)
        self.cast = Company()
        common = Sheet(name=name, kind=kind, status="draft" if draft else "active")
        scene = self.scene(by_gm=not draft)
        self.sheet = game.create(common, _json(build).read(game.build, Setting(scene)), scene)

    def scene(self, *, by_gm=False):
        return Scene(
            house=self.house,
            dice=self.dice,
            cast=self.cast,
            library=self.library,
            minute=self.minute,
            live=self.live,
            encounter_open=self.encounter_open,
            by_gm=by_gm,
        )

    def send(self, action, payload, *, by_gm=False):
        outcome = self.game.perform(action, payload, self.sheet, self.scene(by_gm=by_gm))
        check_results(self.game, action, outcome)
        return self._keep(outcome)

    def do(self, action, /, **body):
        return self.send(action, _json(body))

    def gm(self, action, /, **body):
        return self.send(action, _json(body), by_gm=True)

    def odds(self, action, /, *, by_gm=False, **body):
        scene = self.scene(by_gm=by_gm)
        return self.game.read(action, _json(body), self.sheet, scene).odds(self.sheet, scene)

    def form(self, action):
        """What a GM's form for that action holds when it opens."""
        return dict(self.game.actions[action].prefilled(self.sheet, self.scene(by_gm=True)))

    def give(self, listing):
        """Gives an item from the library, and returns its id."""
        return self.gm("give", listing=listing)["item"]

    def stock(self, kind, /, **fields):
        """Adds a listing to the library."""
        listing = _json(fields).read(self.game.kinds[kind], Setting(self.scene(by_gm=True)))
        listings = {**self.library.listings, key_of(listing.name): listing}
        self.library = Library(lambda: listings)

    def fight(self, foe):
        """Opens an encounter with `foe`, whose id is "foe"."""
        self.cast["foe"] = foe
        self.open_encounter()
        foe.open_encounter()
        return foe

    def reveal(self, told):
        return self._keep(told.withheld)

    def copy(self):
        twin = self.fork()
        twin.sheet = self.game.copy(self.sheet, self.scene(by_gm=True))
        return twin

    @property
    def view(self):
        return self.game.describe(self.sheet, self.scene())

    @property
    def gm_view(self):
        return self.game.describe(self.sheet, self.scene(by_gm=True))

    @property
    def working(self):
        return self.game.working(self.sheet, self.scene())

    @property
    def look(self):
        return self.game.look(self.sheet)

    @property
    def status(self):
        return self.sheet.status

    def wait(self, minutes):
        """Like the server, leaves the sheet alone until the game says that something is due."""
        self.minute += minutes
        due = self.game.time.next_change(self.sheet)
        if due is None or due > self.minute:
            return None
        return self._keep(self.game.time.catch_up(self.sheet, self.scene(by_gm=True)))

    def end_round(self):
        scene = self.scene(by_gm=True)
        return self._keep(self.game.settled(self.game.time.end_round(self.sheet, scene), scene))

    def end_session(self, free_xp):
        self.live = False
        return self._keep(self.game.free_xp.award(self.sheet, free_xp))

    def start_session(self):
        self.live = True
        return self._keep(self.game.free_xp.begin_session(self.sheet))

    def open_encounter(self, *, taking_part=True):
        self.encounter_open = True
        self._settle(in_encounter=taking_part)

    def end_encounter(self):
        self.encounter_open = False
        self._settle(in_encounter=False)

    def change_house(self, **changes):
        self.house = _json(self.house.model_dump(mode="json") | changes).read(self.game.house_rules)
        self._settle()

    def fork(self):
        """An independent copy, whose dice will fall the same way."""
        twin = copy.copy(self)
        twin.dice = copy.deepcopy(self.dice)
        return twin

    def _settle(self, **changes):
        self.sheet = self.game.settle(self.sheet.but(**changes), self.scene(by_gm=True))

    def _keep(self, outcome):
        self.sheet = outcome.sheet
        for key, other in outcome.others.items():
            self.cast[key].sheet = other.sheet
        return Told(outcome)


@contextmanager
def turned_down(status, code=None, *, attr=None, saying=""):
    with pytest.raises(Problem) as caught:
        yield caught
    problem = caught.value
    first = problem.faults[0]
    assert problem.status == status, f"{problem.status}: {problem}"
    assert code in (None, first.code), first
    assert attr in (None, first.attr), first
    assert saying in str(problem), first


def refused(code=None, **details):
    return turned_down(409, code, **details)


def invalid(attr=None, **details):
    return turned_down(400, attr=attr, **details)


def forbidden():
    return turned_down(403)


def _json(body):
    return Json(json.dumps(body))
