from itertools import product

import pytest

from campaign.models import Membership
from casefiles.access import Reader, readership
from casefiles.models import CaseFile
from tests.casefiles.cabinet import at


def test_a_file_is_gm_only_until_shared(cabinet, game, gm, player, other):
    file, log = cabinet.write(), game.log()

    def who_opens():
        return [each.name for each in (player, other) if cabinet.titles(each)]

    assert who_opens() == []
    for sharing, expected in (
        ({"audience": "players", "readers": ["ben"]}, ["ben"]),
        ({"readers": ["ana"]}, ["ana"]),
        ({"audience": "table"}, ["ana", "ben"]),
        ({"audience": "gm"}, []),
    ):
        gm.patch(at(file), **sharing)
        assert who_opens() == expected
    assert gm.refused("PATCH", at(file), {"audience": "players"}).attr == "readers"
    assert game.log() == log


def test_sharing_through_the_dialog(cabinet, gm, player, other):
    share = f"/{at(cabinet.write(), 'share/')}"
    assert 'value="ben"' in gm.browser.get(share).text
    gm.browser.post(share, {"audience": "players", "readers": ["", "ana"]})
    assert (cabinet.titles(player), cabinet.titles(other)) == (["The Well"], [])
    gm.browser.post(share, {"audience": "gm", "readers": ["", "ana"]})
    assert cabinet.titles(player) == []


def test_a_players_note_is_private_until_shared(cabinet, gm, player, other):
    note = cabinet.write(by=player)
    for audience, expected in (("private", [0, 0]), ("gm", [1, 0]), ("table", [1, 1])):
        assert player.get(at(note))["editable"]
        if audience != "private":
            player.patch(at(note), audience=audience)
        assert [len(cabinet.titles(each)) for each in (gm, other)] == expected


def test_an_author_reads_their_own_secrets(cabinet, gm, player, other):
    note = cabinet.shared(body="I trust ||nobody||. %%Especially Ben.%%", by=player)
    for reader, sees in ((player, True), (gm, True), (other, False)):
        assert ("Especially" in reader.get(at(note))["html"]) == sees
        assert bool(cabinet.found(reader, "nobody especially")) == sees


def test_only_its_owner_changes_a_file(cabinet, gm, player, other):
    file, note = cabinet.shared(), cabinet.shared(by=player)
    for caller, target in ((player, file), (gm, note), (other, note)):
        for change in ({"body": "Mine now."}, {"audience": "gm"}):
            assert caller.refused("PATCH", at(target), change).status == 403
        for page in ("edit/", "share/", "versions/"):
            assert caller.browser.get(f"/{at(target, page)}").status_code == 403


def test_a_file_belongs_to_every_gm_and_to_no_former_one(cabinet, game, gm, outsider):
    game.seat(outsider, "gm")
    file = cabinet.write(by=outsider)
    assert gm.patch(at(file), body="Ours.")["body"] == "Ours."
    gm.patch(f"members/{game.member_id(outsider)}/", role="player")
    assert outsider.refused("GET", at(file)).status == 404


def test_someone_who_comes_back_finds_their_notes_and_no_old_shares(cabinet, game, player):
    note = cabinet.write("Diary", by=player)
    cabinet.write(readers=["ana"])
    player.call("DELETE", f"members/{game.member_id(player)}/")
    assert player.refused("GET", at(note)).status == 404
    game.seat(player)
    assert cabinet.titles(player) == ["Diary"]


@pytest.mark.parametrize("promoted", [False, True])
def test_the_rule_is_the_same_from_a_reader_and_from_a_file(
    cabinet, game, gm, player, other, promoted
):
    sharings = [{}, {"audience": "gm"}, {"audience": "table"}, {"readers": ["ben"]}]
    for author, sharing, binned in product((gm, player), sharings, (False, True)):
        file = cabinet.write(by=author, **sharing)
        if author is gm and not sharing:
            cabinet.show(file=file["id"], to=["ana"])
        if binned:
            author.call("DELETE", at(file))
    if promoted:
        gm.patch(f"members/{game.member_id(player)}/", role="gm")
    opened = {(m, file) for m in Membership.objects.all() for file in Reader(m).files}
    levels = {(m, f): level for f in CaseFile.objects.all() for m, level in readership(f).items()}
    assert opened == {pair for pair, level in levels.items() if level is not None}
    assert len(opened) == 7 + (8 if promoted else 6) + 4
