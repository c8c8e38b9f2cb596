import pytest
from django.test import RequestFactory

from campaign.web.rates import Rate, address_of
from rules.problems import TooOften


def test_an_allowance_comes_back_when_the_refusal_says_it_will(world_clock):
    rate = Rate("knocks", 2, minutes=10)
    rate.spend("ana")
    rate.spend("ana")
    world_clock.shift(90.5)
    with pytest.raises(TooOften, match="more than 2 knocks in 10 minutes") as refused:
        rate.spend("ana")
    assert refused.value.wait_seconds == 510
    world_clock.shift(510)
    rate.spend("ana")


def test_a_repeated_mistake_counts_once_in_each_period(world_clock):
    rate = Rate("names", 2, minutes=10)
    for _ in range(2):
        for name in ("ana", "ana", "ana", "ben", "ana"):
            rate.spend_if_new("table", name)
        with pytest.raises(TooOften):
            rate.spend_if_new("table", "zed")
        world_clock.shift(600)


@pytest.mark.parametrize(
    ("address", "counted_as"),
    [
        ("192.0.2.7", "192.0.2.7"),
        ("::ffff:192.0.2.7", "::ffff:192.0.2.7"),
        ("2001:db8:0:1:a:b:c:d", "2001:db8:0:1::"),
    ],
)
def test_an_ipv6_network_counts_as_one_address(address, counted_as):
    assert address_of(RequestFactory().get("/", REMOTE_ADDR=address)) == counted_as
