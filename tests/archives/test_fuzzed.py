"""Whatever is done to an archive's JSON, it is refused, or it gives a campaign that works."""

import os
import random
from collections import Counter

import pytest

from rules.dice import FairDice
from rules.registry import GAMES
from tests.archives.moving import Existing, Opened, export, send_archive
from tests.archives.rich import rich_campaign

# It is also the seed, so another number tries other edits.
ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "25"))
GONE = object()
ANYTHING = [GONE, None, True, 0, -1, 1.5, 10**30, "", "x", [], [None], {}, {"x": 1}]
LIKE = {
    bool: [True, False],
    int: [0, -1, 1, 7, 99, -(10**11), 10**11],
    str: ["", "x", " ", "a/b", "npc", "dead", "draft", "answer", "gm", "bf1d0000000000000001"],
}
PAGES = ("", "log/", "characters/", "characters/new/", "memorial/", "library/", "rules/")
PAGES += ("settings/", "tables/", "files/", "uploads/", "sessions/", "search/?q=a")


def places(holder):
    for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
        yield holder, key
        if isinstance(value, dict | list):
            yield from places(value)


def mutate(opened, rng):
    names = [name for name in opened if name.endswith(".json")]
    name = rng.choice(names + ["characters/0001.json", "log/0001.json"] * 6)
    holder, key = rng.choice(list(places(opened[name])))
    # A value of the right type gets further.
    value = rng.choice(LIKE.get(type(holder[key]), ANYTHING) if rng.random() < 0.6 else ANYTHING)
    what = f"{name}: {key} = {value!r} in {holder}"
    if value is GONE:
        del holder[key]
    else:
        holder[key] = value
    return what


def statuses(copy):
    gm, paths = copy.gm, [copy.path + page for page in PAGES]
    for each in gm.get(f"{copy.path}characters/")["results"][:2]:
        paths += (f"characters/{each['id']}/{page}" for page in ("", "ledger/", "story/"))
    yield from (gm.browser.get(f"/{path}").status_code for path in paths)
    yield gm.send("POST", f"{copy.path}clock/advance/", {"days": 1}).status_code


@pytest.mark.parametrize("system", GAMES)
def test_no_edit_gives_a_server_error(system, gm, player, other, monkeypatch):
    rng, seen = random.Random(ROUNDS), Counter()
    monkeypatch.setattr(FairDice, "roll", lambda self, sides: rng.randint(1, sides))
    archive = export(rich_campaign(gm, player, other, system).game)
    gm.http.raise_request_exception = gm.browser.raise_request_exception = False
    failures = []
    for _ in range(ROUNDS):
        what = mutate(opened := Opened(archive), rng)
        response = send_archive(gm, opened.closed())
        seen[response.status_code] += 1
        later = statuses(Existing(gm, response.json())) if response.status_code == 201 else ()
        if max([response.status_code, *later]) >= 500:
            failures.append(what)
    assert failures == []
    assert seen.keys() == {201, 400}
