import sys

import httpx
import pytest

from tests.support.api import Game
from tests.support.site import Site

# RLIMIT_DATA, in kilobytes.
UNDER_A_MEMORY_CAP = ("sh", "-c", 'ulimit -d 1000000 && exec "$@"', "sh")


@pytest.fixture(scope="package")
def capped_site(tmp_path_factory):
    command = (*UNDER_A_MEMORY_CAP, sys.executable, "-m", "blackfile")
    site = Site(tmp_path_factory.mktemp("limits"), command)
    try:
        site.server = site.serve()
        site.gm = site.add_user("gwen")
        site.gm.http.timeout = 180
        yield site
    finally:
        site.stop()


@pytest.fixture
def site(capped_site):
    """One server for all these tests, which must outlive each and log no error."""
    before = len(capped_site.output)
    yield capped_site
    assert capped_site.server.poll() is None
    assert httpx.get(f"{capped_site.url}/healthz", timeout=60).text == "ok"
    assert "Traceback" not in capped_site.output[before:], capped_site.output[before:]


@pytest.fixture
def gm(site):
    return site.gm


@pytest.fixture
def game(gm):
    return Game(gm)
