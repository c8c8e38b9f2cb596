"""Importing a vault again makes no duplicates, and loses nothing."""

import pytest

from tests.casefiles.cabinet import at, names
from tests.characters.pictures import picture

VAULT = {
    "Home.md": "[[Mill]] ![[map.png]]",
    "Places/Mill.md": "Deep.",
    "Places/Index.md": "Of places.",
    "People/Index.md": "Of people.",
    "map.png": picture(),
}


@pytest.fixture
def mill(cabinet):
    cabinet.bring(VAULT)
    return cabinet.named("Mill")


def bodies(cabinet):
    return {
        each["id"]: cabinet.gm.get(at(each))["body"] for each in cabinet.listed(cabinet.gm, "files")
    }


def without_mill():
    return {path: content for path, content in VAULT.items() if "Mill" not in path}


@pytest.mark.parametrize("above", ["", "Vault/", "Documents/Vault/"])
def test_the_same_vault_from_any_level_changes_nothing(world_clock, cabinet, gm, mill, above):
    before = bodies(cabinet)
    report = cabinet.bring({above + path: content for path, content in VAULT.items()})
    assert (report["counts"], bodies(cabinet)) == ({"unchanged": 5}, before)
    assert (gm.get(at(mill))["version"], len(cabinet.listed(gm, "uploads"))) == (1, 1)


def test_one_folder_of_it_changes_only_its_own_notes(cabinet, mill):
    before = bodies(cabinet)
    assert cabinet.bring({"Index.md": "Of places.", "Mill.md": "Dry."})["counts"] == {
        "unchanged": 1,
        "updated": 1,
    }
    assert bodies(cabinet) == before | {mill["id"]: "Dry."}


def test_a_changed_note_gets_a_new_version(cabinet, gm, mill):
    assert cabinet.bring(VAULT | {"Places/Mill.md": "Dry."})["counts"]["updated"] == 1
    assert gm.get(at(mill))["body"] == "Dry."
    assert gm.get(at(mill, "versions/1/"))["body"] == "Deep."


@pytest.mark.parametrize("text", ["Deep.", "Dry."])
@pytest.mark.parametrize("path", ["Archive/Mill.md", "places/MILL.md", "Mill.md"])
def test_a_moved_note_is_the_same_file(cabinet, gm, mill, path, text):
    assert "added" not in cabinet.bring(without_mill() | {path: text})["counts"]
    assert gm.get(at(mill))["body"] == text
    assert [link["id"] for link in cabinet.write(body=f"[[{path}]]")["links"]] == [mill["id"]]


def test_namesakes_that_move_together_keep_their_own_files(cabinet, mill):
    before = bodies(cabinet)
    moved = {
        f"Lore/{p}" if "Index" in p else p: f"{c}!" if "Index" in p else c for p, c in VAULT.items()
    }
    assert cabinet.bring(moved | {"Clues/Index.md": "Of clues."})["counts"]["added"] == 1
    after = bodies(cabinet)
    assert all(after[pk].removesuffix("!") == body for pk, body in before.items())


def test_another_vaults_namesake_is_another_file(cabinet, gm, mill):
    assert cabinet.bring({"Dunwich/Mill.md": "Dry.", "Start.md": ""})["counts"] == {"added": 2}
    assert gm.get(at(mill))["body"] == "Deep."
    assert names(cabinet.named("Home")["links"]) == ["Mill"]


def test_notes_whose_names_differ_only_in_case_stay_apart(cabinet):
    twins = {"Twin.md": "One.", "twin.md": "Two."}
    cabinet.bring(twins)
    assert cabinet.bring(twins)["counts"] == {"unchanged": 2}
    assert sorted(bodies(cabinet).values()) == ["One.", "Two."]


@pytest.mark.parametrize("since", ["edited", "shared", "handed out", "bin"])
def test_newer_text_waits_in_the_history_of_a_file_that_was_touched(cabinet, gm, mill, since):
    {
        "edited": lambda: gm.patch(at(mill), body="Mine."),
        "shared": lambda: gm.patch(at(mill), audience="table"),
        "handed out": lambda: cabinet.show(file=mill["id"]),
        "bin": lambda: gm.call("DELETE", at(mill)),
    }[since]()
    before, changed = gm.get(at(mill)), VAULT | {"Places/Mill.md": "Dry."}
    assert cabinet.bring(VAULT)["counts"] == {"unchanged": 5}
    [remark] = cabinet.bring(changed)["remarks"]
    assert (remark["path"], remark["skipped"]) == ("Places/Mill.md", True)
    assert gm.get(at(mill)) == before
    assert gm.get(at(mill, f"versions/{before['version'] + 1}/"))["body"] == "Dry."
    assert cabinet.bring(changed)["counts"] == {"unchanged": 5}


def test_a_note_that_is_now_converted_differently_loses_no_edit(cabinet, gm, monkeypatch):
    vault = {"Mill.md": "# Mill\nDeep.", "Farm.md": "# Farm\nWide."}
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr("casefiles.vaults.notes._without_title", lambda pieces, _: pieces)
        cabinet.bring(vault)
    gm.patch(at(cabinet.named("Mill")), body="Mine.")
    assert cabinet.bring(vault)["counts"] == {"skipped": 1, "updated": 1}
    assert sorted(bodies(cabinet).values()) == ["Mine.", "Wide."]
    assert cabinet.bring(vault)["counts"] == {"unchanged": 2}
