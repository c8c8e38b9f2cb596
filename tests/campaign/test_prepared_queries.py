"""A prepared query answers as the queryset would, for whoever asks."""

import pytest

from campaign.access import member_of
from campaign.log.reading import entries_for
from campaign.models import Campaign, User
from campaign.prepared import prepared
from casefiles.access import Reader
from tests.support.api import Game


def test_one_members_values_never_stay_for_the_next(game, gm, player, other, hero):
    elsewhere = Game(other, player)
    for each in (game, elsewhere):
        each.gm.act(each.character(other, "Pike"), "sanity_damage", amount=1)
        player.post(f"{each.path}files/", title="Mine")
    gm.act(hero, "sanity_damage", amount=2)
    seats = [(gm, game), (player, game), (other, game), (other, elsewhere), (player, elsewhere)]
    members = [member_of(who.user, each.id) for who, each in seats]
    for build in (
        lambda member: entries_for(member).order_by("position"),
        lambda member: Reader(member).files.values_list("pk", "title"),
    ):
        fetch = prepared(build)
        assert [fetch(m) for m in members * 2] == [list(build(m)) for m in members * 2]


def test_it_is_built_once_for_each_shape(gm, player, other):
    built = []

    @prepared
    def named(names, limit):
        built.append(limit)
        return User.objects.filter(username__in=names).order_by("key").values_list("key")[:limit]

    assert named(["gm", "ana"], 5) == [("ana",), ("gm",)]
    assert named(["ben", "'; --"], 5) == [("ben",)]
    assert named(["gm", "ana"], 1) == [("ana",)]
    assert named([], 5) == []
    assert built == [5, 1, 5]


def test_what_would_be_frozen_into_it_is_refused(game):
    with pytest.raises(TypeError, match="subquery"):
        prepared(lambda pk: Campaign.objects.filter(name=Campaign.objects.count()))(game.id)
    with pytest.raises(TypeError, match="float"):
        prepared(lambda pace: Campaign.objects.filter(pace=pace))(1.5)
