import pytest

from tests.support.api import Game
from tests.support.discord import SECRETS, URLS, Discord, hangs
from tests.support.services import eventually

# Only the mock ends the wait, so that a slow machine cannot change the order of events.
PATIENT = "from campaign.webhooks import discord; discord.TIMEOUT_SECONDS = 600"


@pytest.mark.parametrize("mode", ["embedded", "served"])
def test_a_dead_endpoint_holds_up_no_roll_and_loses_none(request, mode):
    site = request.getfixturevalue(mode)
    with Discord() as discord:
        discord.stand_in_for(site, PATIENT)
        site.serve()
        if mode == "served":
            site.spawn("worker", "--concurrency=2")
            site.spawn("beat")
        gm = site.add_user("gwen")
        game = Game(gm)
        hero, webhook = game.character(), f"{game.path}webhooks/table/"

        discord.upcoming.append(hangs)
        gm.call("PUT", webhook, {"url": URLS["table"]})
        assert discord.hanging.wait(60)
        rolls = [gm.act(hero, "roll", skill="sneak", dice=[face]) for face in range(1, 6)]
        # No failure yet: the rolls were all answered while that first request was still hanging.
        status = gm.get(webhook)
        assert (status["status"], status["waiting"], len(discord.requests)) == ("ok", 6, 1)

        discord.released.set()
        eventually(lambda: gm.get(webhook)["status"] == "retrying")
        gm.post(f"{webhook}resume/")
        eventually(lambda: gm.get(webhook)["waiting"] == 0)
        assert discord.lines("table")[1:] == [roll["entry"]["text"] for roll in rolls]
    assert "Traceback" not in site.output, site.output
    assert SECRETS["table"] not in site.output
