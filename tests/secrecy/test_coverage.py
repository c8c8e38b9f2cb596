"""A route that the proof does not really walk fails it."""

import re
from dataclasses import replace

import pytest
from django.urls import URLResolver, get_resolver

from rules.registry import GAMES
from tests.secrecy.people import GM
from tests.secrecy.probes import Probe
from tests.secrecy.routes import PROBES
from tests.secrecy.story import SCP
from tests.secrecy.walks import told, walk

pytestmark = pytest.mark.django_db

METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
NO_SUCH_ENDPOINT = "api/v1/"


def routes_in(patterns, prefix=""):
    for each in patterns:
        route = prefix + str(each.pattern)
        yield from routes_in(each.url_patterns, route) if isinstance(each, URLResolver) else [route]


def reached():
    """Each method and route on which someone's request succeeded."""
    return {
        (probe.method, done.routes[probe])
        for done in map(walk, GAMES)
        for replies in done.replies.values()
        for probe, reply in replies.items()
        if reply.succeeded
    }


def test_every_route_is_reached():
    unreached = set(routes_in(get_resolver().url_patterns)) - {route for _, route in reached()}
    assert unreached == {NO_SUCH_ENDPOINT}, "Give each a valid request in tests/secrecy/routes.py."


def test_every_other_method_is_turned_away():
    done, taken = reached(), []
    examples = {route: probe for game in GAMES for probe, route in walk(game).routes.items()}
    del examples[NO_SUCH_ENDPOINT]
    with told(SCP) as world:
        # Some ids are named only once the world is arranged, and a 405 comes before any id.
        world.ids = {thing: "0" for probe in PROBES for thing in probe.things} | world.ids
        for route, example in examples.items():
            address = example.address.removeprefix("/as/{member.ana}")
            for method in (method for method in METHODS if (method, route) not in done):
                if world.ask("gm", Probe(method, address, GM)).status != 405:
                    taken.append(f"{method} {route}")
    assert taken == [], "Give each a valid request in tests/secrecy/routes.py."


def test_head_and_options_tell_no_more_than_get():
    done, told_more = walk(SCP), []
    gets = {done.routes[p]: p for p in done.routes if p.method == "GET" and not p.after}
    with told(SCP) as world:
        for probe in gets.values():
            if done.replies["removed"][probe].succeeded:
                continue
            for method in ("HEAD", "OPTIONS"):
                if world.ask("removed", replace(probe, method=method)).succeeded:
                    told_more.append(f"{method} {probe.address}")
    assert len(gets) > 100
    assert told_more == []


@pytest.mark.parametrize("system", GAMES)
def test_every_action_is_tried_in_each_game_that_has_it(system):
    addresses = " ".join(probe.address for probe in PROBES if system in probe.games)
    assert set(GAMES[system].actions) <= set(re.findall(r"/actions/(\w+)/", addresses))
