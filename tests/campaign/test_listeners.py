import pytest

from campaign.live.listeners import Listener, deliveries
from campaign.models import Entry, Membership
from tests.support.api import Game


def listener(gm, game):
    return Listener(
        campaign_id=game.id,
        member_id=Membership.objects.get(campaign=game.id).pk,
        user_id=gm.user.pk,
        credential=gm.user.api_tokens.get().pk,
        password=gm.user.password,
        position=0,
        nudges=None,
    )


# `deliveries` gives its connection back, which it cannot do inside a test's transaction.
@pytest.mark.django_db(transaction=True)
def test_a_corrupt_entry_holds_up_no_other_campaigns_screens(gm, caplog):
    broken, sound = Game(gm), Game(gm)
    for game in (broken, sound):
        gm.post(f"{game.path}messages/", text="Hello")
    Entry.objects.filter(campaign=broken.id).update(lines=[1])

    [delivery] = deliveries([listener(gm, broken), listener(gm, sound)])
    assert (delivery.listener.campaign_id, b"Hello" in delivery.events) == (sound.id, True)
    assert f"campaign {broken.id} could not be read" in caplog.text
