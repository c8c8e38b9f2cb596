"""Building a world and asking it everything, once for all the tests that judge the replies."""

from collections import defaultdict
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache

from django.urls import resolve

from tests.secrecy.people import MEMBERS, STRANGERS
from tests.secrecy.routes import PROBES
from tests.secrecy.story import SCP, tell
from tests.secrecy.streams import posts_to_the_table
from tests.secrecy.world import empty_world


@dataclass
class Walk:
    witnessed: dict
    """By person: the replies, events and posts that reached them as the story went."""
    replies: dict = field(default_factory=lambda: defaultdict(dict))
    """By person, and then by probe."""
    routes: dict = field(default_factory=dict)


@contextmanager
def told(system, unlike_for=None):
    with empty_world(system, unlike_for) as world:
        tell(world)
        world.streams.close()
        world.witness("table", "webhook", "\n".join(posts_to_the_table(world.game.id)))
        yield world


def each_probe(world):
    """The world is as the probe needs it, for as long as that is the one last yielded."""
    by_need = defaultdict(list)
    for probe in PROBES:
        if world.system in probe.games:
            by_need[probe.after].append(probe)
    for arrange, probes in by_need.items():
        with world.arranged(arrange):
            yield from probes


def askers(probe, people):
    return [who for who in people if probe.is_api or who != "bot"]


def route_of(world, probe):
    path = probe.filled(world.ids).address.partition("?")[0]
    return resolve(path.removeprefix(f"/as/{world.ids['member.ana']}")).route


def compared_with(unlike_for):
    """Whatever is kept from Ana is kept from strangers too."""
    return (
        (unlike_for, "removed", "outsider", "anonymous") if unlike_for == "ana" else (unlike_for,)
    )


@cache
def warm_up():
    """A query's first use makes stand-in rows, whose ids would put the first world out of step."""
    with told(SCP):
        pass


@cache
def walk(system, unlike_for=None):
    warm_up()
    people = compared_with(unlike_for) if unlike_for else (*sorted(MEMBERS), *STRANGERS)
    with told(system, unlike_for) as world:
        done = Walk({who: dict(seen) for who, seen in world.witnessed.items()})
        for probe in each_probe(world):
            done.routes[probe] = route_of(world, probe)
            # A GM's writes are the slowest requests, and their replies add little.
            if unlike_for != "gm" or probe.method == "GET":
                for who in askers(probe, people):
                    done.replies[who][probe] = world.ask(who, probe)
    return done
