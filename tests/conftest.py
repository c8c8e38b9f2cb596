"""The fixed cast: a GM, a player, another player, and an outsider."""

from datetime import UTC, datetime

import pytest
from django.test import Client

from campaign.models import User
from campaign.tokens.commands import issue_token
from campaign.web import rates
from tests.support.api import Caller, Game
from tests.support.site import PASSWORD


def person(name, **fields):
    user = User(username=name, **fields)
    user.set_password(PASSWORD)
    user.save()
    caller = Caller(name, issue_token(user).secret)
    caller.user = user
    caller.browser = Client()
    caller.browser.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return caller


@pytest.fixture
def gm(db):
    return person("gm", is_admin=True)


@pytest.fixture
def player(db):
    return person("ana")


@pytest.fixture
def other(db):
    return person("ben")


@pytest.fixture
def outsider(db):
    return person("zed")


@pytest.fixture
def game(gm, player, other):
    return Game(gm, player, other)


@pytest.fixture
def hero(game, player):
    """Pistols 5, tagged; every stat is 4, so 12 HP and 12 sanity, each back at 6 an hour."""
    return game.character(player, skills={"pistols": 5}, tags={"physical": "pistols"})


@pytest.fixture
def world_clock(time_machine):
    time_machine.move_to(datetime.now(UTC), tick=False)
    return time_machine


@pytest.fixture(autouse=True)
def _fresh_rates():
    for rate in vars(rates).values():
        if isinstance(rate, rates.Rate):
            rate.reset()
