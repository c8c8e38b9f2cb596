import pytest

from tests.casefiles.cabinet import at


@pytest.mark.parametrize("kind", ["anomaly", "person", "place", "faction", "clue", "note"])
def test_a_file_has_a_kind_and_tags(cabinet, gm, kind):
    cabinet.write("Another", kind="place" if kind == "note" else "note")
    file = cabinet.write("The Well", "It is **deep**.", kind=kind, tags=["Site 19, #damp", "DAMP"])
    assert "<strong>deep</strong>" in file["html"]
    assert [tag.lower() for tag in file["tags"]] == ["site 19", "damp"]
    assert cabinet.titles(gm, kind=kind) == cabinet.titles(gm, tag="site 19") == ["The Well"]


def test_the_longest_tag_can_be_filtered_by(cabinet, gm):
    cabinet.write(tags=["x" * 200])
    assert cabinet.titles(gm, tag="x" * 200) == ["The Well"]


def test_an_anomaly_starts_from_the_containment_report(cabinet, gm):
    assert "Containment procedures" in cabinet.write(kind="anomaly")["body"]
    assert cabinet.write(kind="anomaly", body="My own.")["body"] == "My own."
    assert cabinet.write(kind="clue")["body"] == ""
    editor = gm.browser.get(f"/{cabinet.path}files/new/?kind=anomaly").text
    assert "Containment procedures" in editor.partition("data-report")[2].partition(">")[2]


def test_files_are_listed_by_title_with_numbers_in_order(cabinet, gm):
    for title in ("SCP-173", "Zoe", "scp-49", "Élise"):
        cabinet.write(title)
    assert cabinet.titles(gm) == ["Élise", "scp-49", "SCP-173", "Zoe"]


def test_a_title_that_folds_into_far_more_letters_is_saved(cabinet):
    title = "".join(chr(0x3300 + number * number % 83) for number in range(200))
    assert cabinet.write(title)["title"] == title


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("title", " "),
        ("title", "x" * 201),
        ("title", "The ||butler||"),
        ("tags", ["%%killer%%"]),
        ("tags", [", ".join(map(str, range(51)))]),
        ("aliases", ["||3: Nyarlathotep||"]),
        ("kind", "monster"),
        ("body", "x" * 100_001),
        ("audience", "private"),
        ("readers", ["zed"]),
    ],
    ids=lambda value: str(value)[:12],
)
def test_bad_input_is_refused_by_field(cabinet, gm, field, value):
    refused = gm.refused("POST", f"{cabinet.path}files/", {"title": "The Well", field: value})
    assert (refused.status, refused.attr.partition(".")[0]) == (400, field)
    assert cabinet.titles(gm) == []


def test_a_file_for_chosen_players_keeps_at_least_one(cabinet, gm, player):
    file = cabinet.write(readers=[player.name])
    assert gm.refused("PATCH", f"files/{file['id']}/", {"readers": []}).attr == "readers"


def test_pasted_text_loses_what_nobody_can_see(cabinet):
    assert cabinet.write(body="One\r\ntwo\0\x03\x0cthre\x07e\u0301 ")["body"] == "One\ntwo\nthreé"


def test_writing_and_editing_through_the_pages(cabinet, gm):
    form = {"title": "The Well", "kind": "place", "tags": "a, b", "aliases": "Pit\nShaft"}
    made = gm.browser.post(f"/{cabinet.path}files/new/", {**form, "body": "Deep.", "version": ""})
    file = cabinet.named("The Well")
    assert made.url == f"/{at(file)}"
    assert (file["kind"], file["tags"], file["aliases"]) == ("place", ["a", "b"], ["Pit", "Shaft"])
    assert "Deep." in gm.browser.get(f"/{at(file, 'edit/')}").text
    emptied = {**form, "tags": "", "aliases": "", "body": "", "version": 1}
    gm.browser.post(f"/{at(file, 'edit/')}", emptied)
    file = gm.get(at(file))
    assert (file["body"], file["tags"], file["aliases"]) == ("", [], [])


def test_a_preview_shows_any_clearance_and_saves_nothing(cabinet, gm):
    path, body = f"{cabinet.path}files/preview/", "*Open* ||3: cleared|| %%aside%%"
    for level, expected in (
        (2, ["Open"]),
        (3, ["Open", "cleared"]),
        (6, ["Open", "cleared", "aside"]),
    ):
        page = gm.browser.post(f"/{path}", {"body": body, "level": level}).text
        for html in (page, gm.post(path, body=body, level=level)["html"]):
            assert [
                word for word in ("Open", "cleared", "aside") if f">{word}<" in html
            ] == expected
    assert "never closed" in gm.browser.post(f"/{path}", {"body": "||oops"}).text
    assert cabinet.titles(gm) == []
