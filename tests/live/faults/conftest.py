import pytest

from tests.live.faults.campaigns import Busy, Resting


@pytest.fixture
def resting(cluster):
    return Resting(cluster)


@pytest.fixture
def busy(cluster):
    campaign = Busy(cluster)
    try:
        campaign.goes_on()
        yield campaign
    finally:
        campaign.stop()
