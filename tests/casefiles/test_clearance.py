import pytest

from tests.casefiles.cabinet import at, names


@pytest.fixture
def file(cabinet):
    return cabinet.shared(
        body=" ".join(f"||{level}: word{level}||" for level in range(6)) + " ||word6||"
    )


def levels_read(reader, file):
    html = reader.get(at(file))["html"]
    return [level for level in range(7) if f"word{level}" in html]


def test_a_player_reads_up_to_their_clearance_and_never_a_bare_bar(gm, player, other, hero, file):
    assert levels_read(player, file) == levels_read(other, file) == [0]
    for level in (1, 3, 5, 2):
        gm.act(hero, "clearance", level=level)
        assert levels_read(player, file) == list(range(level + 1))
    assert (levels_read(other, file), levels_read(gm, file)) == ([0], list(range(7)))


def test_it_is_the_highest_among_their_active_characters(game, gm, player, hero, file):
    senior = game.character(player, "Okafor")
    gm.act(hero, "clearance", level=1)
    gm.act(senior, "clearance", level=4)
    assert max(levels_read(player, file)) == 4
    gm.act(senior, "kill")
    assert max(levels_read(player, file)) == 1


def test_raising_it_reveals_words_links_and_pictures_at_once(cabinet, game, gm, player, hero):
    picture, farm = cabinet.picture(), cabinet.shared("Farm")
    cabinet.shared(body=f"||3: Bones at [[Farm]]. {picture['markdown']}||")
    for level, revealed in ((3, True), (2, False)):
        entries = len(game.log(player))
        gm.act(hero, "clearance", level=level)
        # An entry that they can read is what makes their open pages fetch themselves.
        assert len(game.log(player)) == entries + 1
        assert cabinet.found(player, "bones") == ["The Well"] * revealed
        assert names(player.get(at(farm))["backlinks"]) == ["The Well"] * revealed
        assert cabinet.may_fetch(player, picture) == revealed


def test_the_gm_sees_who_can_read_what(cabinet, gm, hero):
    gm.act(hero, "clearance", level=2)
    file = cabinet.write(body="||2: a|| ||5: b ||1: inside b|| || ||c|| %%d%%", readers=["ana"])
    fields = ("username", "clearance", "can_open", "passages_read", "passages")
    rows = [tuple(map(row.get, fields)) for row in gm.get(at(file, "readers/"))["results"]]
    assert sorted(rows) == [("ana", 2, True, 1, 4), ("ben", 0, False, 0, 4)]
    assert "reads 1 of 4 barred passages" in gm.browser.get(f"/{at(file)}").text
