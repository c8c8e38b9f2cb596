import os
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.live.screens import Screen
from tests.support.api import Game
from tests.support.services import Postgres, Redis, program
from tests.support.site import Site

CHROMIUM_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker("live")


@pytest.fixture(scope="session")
def postgres():
    server = Postgres()
    yield server
    server.remove()


@pytest.fixture
def redis():
    server = Redis()
    yield server
    server.stop()


@pytest.fixture
def embedded(tmp_path):
    site = Site(tmp_path)
    yield site
    site.stop()


@pytest.fixture
def served(tmp_path, postgres, redis):
    site = Site(tmp_path, DATABASE_URL=postgres.new_database(), REDIS_URL=redis.url)
    yield site
    site.stop()


@pytest.fixture(params=["embedded", "served"])
def site(request):
    """A running site in each mode, which must log no error."""
    site = request.getfixturevalue(request.param)
    site.serve()
    if request.param == "served":
        site.spawn("worker", "--concurrency=1")
        site.spawn("beat")
    yield site
    assert "Traceback" not in site.output, site.output


@pytest.fixture
def screen(request):
    """Opens a browser window of its own for each person."""
    chromium = program("chromium")
    expect.set_options(timeout=20_000)
    opened = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)

        def open_screen(name, **options):
            opened.append(Screen(browser, name, os.environ.get("SCREENSHOTS"), **options))
            return opened[-1]

        yield open_screen
        browser.close()
    assert [error for screen in opened for error in screen.errors] == []


@pytest.fixture
def table(embedded, screen):
    """Seats a GM at a laptop and two players at phones, in a new campaign of either game."""
    embedded.serve()
    callers = [embedded.add_user(name) for name in ("Gwen", "Ana", "Ben")]
    screens = [
        screen("Gwen", zone="Europe/Berlin"),
        screen("Ana", phone=True, zone="America/Chicago"),
        screen("Ben", phone=True, theme="light"),
    ]
    for each in screens:
        each.sign_in(embedded.url)
        each.sees("Your campaigns")

    def seat(system):
        return Game(*callers, system=system), *screens

    yield seat
    assert "Traceback" not in embedded.output, embedded.output


@pytest.fixture
def night(table):
    """A live session of SCP d12, with each player on their sheet and the GM on the screen."""
    game, gm, ana, ben = table("scp-d12")
    reyes = game.character(ana, "Mara Reyes", skills={"pistols": 5}, tags={"physical": "pistols"})
    pike = game.character(ben, "Tom Pike")
    game.start()
    gm.visit(game.path)
    ana.visit_sheet(reyes)
    ben.visit_sheet(pike)
    return SimpleNamespace(game=game, gm=gm, ana=ana, ben=ben, reyes=reyes, pike=pike)
