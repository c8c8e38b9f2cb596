import pytest

from tests.archives.rich import rich_campaign

STATES = {"scp-live": ("scp-d12", True), "scp-between": ("scp-d12", False)}
STATES["lite-live"] = ("cthulhu-lite", True)


@pytest.fixture(params=STATES)
def rich(request, gm, player, other):
    return rich_campaign(gm, player, other, *STATES[request.param])


@pytest.fixture
def scp(gm, player, other):
    return rich_campaign(gm, player, other)
