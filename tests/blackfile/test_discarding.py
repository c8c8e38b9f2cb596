"""A deleted campaign is out of reach at once, and cleared away by the sweep."""

from datetime import timedelta

import pytest

from blackfile.discarding import discard_a_batch
from blackfile.tasks import DUE_WORK, discard, work_through_due
from campaign import background
from campaign.models import Campaign
from tests.archives.moving import export, rows
from tests.archives.rich import rich_campaign


def delete(game):
    game.gm.post(f"{game.path}delete/", name=game.gm.get(game.path)["name"])


@pytest.mark.parametrize("live", [True, False])
def test_nothing_is_left_of_it_and_other_campaigns_are_untouched(gm, player, other, live):
    kept = rich_campaign(gm, player, other).game
    work_through_due()
    before, archive = rows(), export(kept)
    doomed = rich_campaign(gm, player, other, live=live).game
    work_through_due()
    delete(doomed)
    assert work_through_due() == 0
    assert rows() == before
    assert export(kept) == archive


def test_until_then_nobody_can_reach_it(game, gm, player, outsider, hero):
    invite = gm.post(f"{game.path}invites/")
    delete(game)
    assert Campaign.objects.filter(pk=game.id).exists()
    for caller in (gm, player):
        assert caller.get("campaigns/")["results"] == []
        assert caller.refused("GET", f"characters/{hero['id']}/").status == 404
    assert outsider.refused("POST", f"invites/{invite['code']}/accept/").status == 404


def test_until_then_no_other_work_is_due_for_it(gm, player, other, world_clock):
    delete(rich_campaign(gm, player, other, live=False).game)
    world_clock.shift(timedelta(days=30))
    assert [work.task for work in DUE_WORK if work.campaigns_due()] == [discard]


def test_it_is_cleared_in_short_transactions(gm, player, other, monkeypatch):
    game = rich_campaign(gm, player, other).game
    delete(game)
    monkeypatch.setattr(background, "HOLD_SECONDS", 0)
    assert discard_a_batch(game.id)
    campaign = Campaign.objects.get(pk=game.id)
    assert not campaign.entries.exists()
    assert campaign.characters.exists()


def test_a_campaign_in_play_is_never_discarded(game, gm):
    discard(game.id)
    assert gm.get(game.path)["id"] == game.id
