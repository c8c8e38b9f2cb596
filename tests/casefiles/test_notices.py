import pytest

from tests.casefiles.cabinet import at


def test_a_file_is_new_from_when_it_is_shared_until_it_is_opened(cabinet, gm, player, other):
    file = cabinet.shared()
    assert (cabinet.titles(player, shelf="new"), cabinet.titles(gm, shelf="new")) == (
        ["The Well"],
        [],
    )
    assert "The Well" in player.browser.get(f"/{cabinet.path}").text
    player.browser.get(f"/{at(file)}")
    assert (cabinet.titles(player, shelf="new"), cabinet.titles(other, shelf="new")) == (
        [],
        ["The Well"],
    )
    other.post(at(file, "mark-read/"))
    assert cabinet.titles(other, shelf="new") == []


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ({"body": "Shallow. ||3: Bones.|| ||Eyes.||"}, ["ana", "ben"]),
        ({"title": "The Pit"}, ["ana", "ben"]),
        ({"body": "Deep. ||3: Many more bones.|| ||Eyes.||"}, ["ana"]),
        ({"body": "Deep. ||3: Bones.|| ||Teeth, too.||"}, []),
        ({"body": "Deep. %%Aside.%% ||3: Bones.|| ||Eyes.||\n\n%%More.%%"}, []),
        ({"aliases": ["Maw"]}, []),
        ({"readers": ["ana", "ben"]}, []),
    ],
)
def test_only_those_who_can_see_a_change_hear_of_it(cabinet, gm, player, other, hero, change, told):
    gm.act(hero, "clearance", level=3)
    file, before = cabinet.shared(body="Deep. ||3: Bones.|| ||Eyes.||"), {}
    for each in (player, other):
        each.post(at(file, "mark-read/"))
        before[each] = cabinet.nudges(each)
    gm.patch(at(file), **change)
    assert [each.name for each in before if cabinet.titles(each, shelf="new")] == told
    assert [each.name for each in before if cabinet.nudges(each) != before[each]] == told


def test_a_file_that_is_withdrawn_leaves_open_pages_and_is_not_new(cabinet, gm, player):
    file = cabinet.shared()
    before = cabinet.nudges(player)
    gm.patch(at(file), audience="gm")
    assert cabinet.nudges(player) > before
    assert "The Well" not in player.browser.get(f"/{cabinet.path}").text


def test_a_gm_does_not_hear_of_a_private_note(cabinet, gm, player):
    before = cabinet.nudges(gm)
    note = cabinet.write(by=player)
    player.patch(at(note), body="More.")
    player.call("DELETE", at(note))
    assert cabinet.nudges(gm) == before
