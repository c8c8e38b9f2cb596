"""An id that is hidden, or another campaign's, answers exactly like one that never existed."""

from collections import defaultdict
from functools import cache

import pytest

from rules.registry import GAMES
from tests.secrecy.replies import differences
from tests.secrecy.walks import each_probe, told

pytestmark = [pytest.mark.django_db, pytest.mark.parametrize("system", GAMES)]

# To hold one of these is to be let in.
CREDENTIALS = ("invite", "calendar", "reset", "setup")


def kind_of(thing):
    return thing.partition(".")[0]


def compared(world, who, probe, thing, swaps):
    """Where the replies for those things differ from the reply for an absent one."""
    absent = {}
    for swap in swaps:
        value = world.ids[swap]
        nothing = ("e0" * len(value))[: len(value)]
        if nothing not in absent:
            absent[nothing] = world.ask(who, probe, (thing, nothing)).text
        key = f"{who}: {probe} with {swap} for {thing}"
        yield differences({key: absent[nothing]}, {key: world.ask(who, probe, (thing, value)).text})


def kept_from(world, who, thing, leads):
    """A GM of both campaigns may start from either, but not go on from one to the other."""
    return [
        other
        for other, known_to in world.known_to.items()
        if kind_of(other) == kind_of(thing)
        and who not in known_to
        and not (leads and other.endswith(".foreign"))
    ]


@cache
def swapped(system):
    """By person, one list of differences for each id that was tried."""
    found = defaultdict(list)
    with told(system) as world:
        for probe in each_probe(world):
            for place, thing in enumerate(probe.things):
                for who in ("ana", "gm"):
                    swaps = kept_from(world, who, thing, leads=place == 0)
                    found[who] += compared(world, who, probe, thing, swaps)
                if place == 0 and kind_of(thing) not in CREDENTIALS:
                    found["removed"] += compared(world, "removed", probe, thing, [thing])
    return found


@pytest.mark.parametrize("who", ["ana", "gm", "removed"])
def test_nothing_hidden_or_foreign_is_found_by_its_id(system, who):
    tried = swapped(system)[who]
    found = [difference for each in tried for difference in each]
    assert len(tried) > 100
    assert not found, "\n".join(found)
