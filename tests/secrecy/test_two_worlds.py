"""Someone who is moved to a world with other secrets cannot tell."""

import pytest

from rules.registry import GAMES
from tests.secrecy.people import ANA, ANYONE, GM, GM_AND_ANA, PLAYERS
from tests.secrecy.replies import differences
from tests.secrecy.story import BEN, GM_AND_BEN
from tests.secrecy.streams import ENDED
from tests.secrecy.walks import walk
from tests.secrecy.world import canary

pytestmark = [pytest.mark.django_db, pytest.mark.parametrize("system", GAMES)]

UNLIKE_FOR = {"ben": "ben", "gm": "gm"}


def texts(done, who):
    return {probe: reply.text for probe, reply in done.replies[who].items()}


def everything(done, who):
    return "\n".join([*texts(done, who).values(), *done.witnessed.get(who, {}).values()])


@pytest.mark.parametrize("who", ["ana", "ben", "removed", "outsider", "anonymous", "gm"])
def test_every_route_gives_the_same_bytes(system, who):
    first, other = texts(walk(system), who), texts(walk(system, UNLIKE_FOR.get(who, "ana")), who)
    found = differences({probe: first[probe] for probe in other}, other)
    assert len(other) > 100
    assert not found, "\n".join(found)


@pytest.mark.parametrize("who", ["ana", "ben", "removed", "gm"])
def test_the_stream_and_the_replies_in_play_are_the_same_at_the_same_moments(system, who):
    first, other = walk(system), walk(system, UNLIKE_FOR.get(who, "ana"))
    found = differences(first.witnessed[who], other.witnessed[who])
    assert "Is that water?" in str(first.witnessed[who])
    assert not found, "\n".join(found)


@pytest.mark.parametrize("unlike_for", PLAYERS)
def test_the_tables_webhook_and_the_drafted_recap_are_the_same(system, unlike_for):
    first, other = walk(system).witnessed["table"], walk(system, unlike_for).witnessed["table"]
    found = differences(first, other)
    assert "Is that water?" in str(first)
    assert "canary" not in str(first)
    assert not found, "\n".join(found)


def test_a_removed_players_stream_ends(system):
    *_, last = walk(system).witnessed["removed"].values()
    assert last == ENDED


@pytest.mark.parametrize("known_to", [GM, GM_AND_ANA, GM_AND_BEN, ANA, BEN], ids=canary)
def test_a_secret_reaches_exactly_those_it_is_for(system, known_to):
    """That it does reach them shows that the routes look where the secrets are."""
    assert {who for who in ANYONE if canary(known_to) in everything(walk(system), who)} == known_to
