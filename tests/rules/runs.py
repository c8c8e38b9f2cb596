"""Long random runs of play. Moves are chosen with an eye on the sheet, so most are legal."""

import random
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from rules.problems import Problem
from rules.sheets import Sheet
from tests.rules.harness import Told

STEPS = 100
RUNS = 20


@dataclass(frozen=True)
class Step:
    seed: int
    number: int
    action: str
    body: dict[str, Any]
    problem: Problem | None
    told: Told | None = field(repr=False)
    stored_before: dict[str, Any] = field(repr=False)
    foe_stored_before: dict[str, Any] = field(repr=False)
    after: Sheet = field(repr=False)
    foe: Sheet = field(repr=False)
    view: dict[str, Any] = field(repr=False)
    owners_view: dict[str, Any] = field(repr=False)


class AnyRun:
    """Iterating plays the run, and yields each step once it has happened to `hero`.

    A game supplies `cast(seed)`, the hero and a foe, and `offers()`, its own weighted moves.
    """

    def __init__(self, seed):
        self.seed = seed
        self.random = random.Random(seed)
        self.hero, self.foe = self.cast(seed)
        self.hero.cast["foe"] = self.foe
        self.foe.open_encounter()
        self.view = self.hero.gm_view

    def __iter__(self):
        for number in range(STEPS):
            if self.foe.status != "active":
                self.foe.gm("bring_back")
            offers = [*self.offers(), *self._common_offers()]
            [(_, action, body)] = self.random.choices(offers, [weight for weight, _, _ in offers])
            yield self._take(number, action, body)

    def secrecy(self):
        return self.random.choice(["open"] * 6 + ["private", "blind", "secret"])

    def _take(self, number, action, body):
        hero, told, problem = self.hero, None, None
        before = [each.sheet.model_dump(mode="json") for each in (hero, self.foe)]
        try:
            if action not in hero.game.actions:
                told = getattr(hero, action)(**body)
            elif hero.game.actions[action].gm_only or self.random.random() < 0.4:
                told = hero.gm(action, **body)
            else:
                told = hero.do(action, **body)
        except Problem as raised:
            problem = raised
        self.view = hero.gm_view
        after = hero.sheet, self.foe.sheet
        views = self.view, hero.view
        return Step(self.seed, number, action, body, problem, told, *before, *after, *views)

    def _common_offers(self):
        pick, view = self.random, self.view
        yield 0.1 if self.hero.status in ("active", "draft") else 120, "bring_back", {}
        yield 0.4, "retire", {}
        yield 0.3, "kill", {}
        yield 0.4, "rename", {"name": pick.choice(["Ada", "Æsa"])}
        yield 0.4, "clearance", {"level": pick.randint(0, 6)}
        yield 0.6, "add_item", {"name": "Rope", "quantity": pick.randint(1, 3)}
        for item in view["gear"]:
            yield 0.8, "equip", {"item": item["id"], "on": not item["equipped"]}
            yield 0.4, "count_item", {"item": item["id"], "quantity": pick.randint(0, 2)}
            yield 0.2, "use_item", {"item": item["id"]}
            yield 0.2, "pass_item", {"item": item["id"], "to": "foe"}
            if item["is_weapon"]:
                yield 6, "attack", {"target": "foe", "weapon": item["id"]}
        for call in view["calls"]:
            yield 10, "answer", {"call": call["id"]}
            yield 2, "withdraw_call", {"call": call["id"]}


@cache
def recorded(run):
    """Every step of the same seeded runs, played once for all the tests that only look."""
    return [step for seed in range(RUNS) for step in run(seed)]
