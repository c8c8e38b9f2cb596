"""At the limit of 100,000 characters, a text is read or is refused with the cause."""

import pytest

from campaign.words import words_in
from casefiles.files.history import differences
from casefiles.text.markdown import read
from casefiles.text.redaction import BAR, redact
from rules.problems import Invalid
from tests.casefiles.cabinet import at
from tests.casefiles.conversion import converted


def filled(unit):
    return unit * (100_000 // len(unit))


INTRICATE = {
    "tables whose rows are padded out": filled(
        f"{'|a' * 250}\n{'|-' * 250}\n" + "a\n" * 250 + "\n"
    ),
    "one long address used many times": f"[a]: /{'b' * 5000}\n\n" + "[a] " * 2000,
    "lines that run on in a deep quote": ">" * 19 + "a\n" * 49_000,
    "pictures in pictures": "![" * 20_000 + "a" + "](/a)" * 10_000,
    "open brackets": filled("[a]("),
    "open footnotes": filled("[^"),
}


@pytest.mark.parametrize("source", INTRICATE.values(), ids=INTRICATE)
def test_what_would_take_too_long_is_refused(source):
    with pytest.raises(Invalid, match="too much formatting"):
        read(source)


@pytest.mark.parametrize(
    "unit", ["=", "==a ", "a== ", "- [x] a\n", "\n", "\n \n\t", "\n> ", "[^1]:\n"]
)
def test_thousands_of_footnotes_highlights_or_tasks_are_read_to_the_end(unit):
    source = f"%%[^b]%%\n\n[^a]: a{filled(unit)}\n\nFinis."
    assert read(redact(source, 0)).text.split()[-1] == "Finis."


def test_it_is_refused_though_only_a_player_would_be_shown_it(cabinet, gm):
    file = cabinet.write(body="Deep.")
    for version in (1, 0):
        change = {"body": "%%a%%" + ">" * 50 + " b", "version": version}
        refused = gm.refused("PATCH", at(file), change)
        assert (refused.attr, "more than 20 deep" in refused.detail) == ("body", True)
    assert gm.get(at(file))["body"] == "Deep."


def test_a_long_honest_file_is_kept_whole(cabinet, player):
    prose = (
        "The **thing** in [[Site 19]] moves, and ||3: eats||!\n\n| a | b |\n|-|-|\n| 1 | 2 |\n\n"
    )
    file = cabinet.shared(body=filled(prose)[: -len(prose)] + "Finis.")
    assert "Finis." in player.get(at(file))["html"]
    assert cabinet.search(player, "finis")[0]["snippet"].endswith("Finis.")


@pytest.mark.parametrize(
    ("unit", "expected"),
    [("||1:a ", BAR), ("%%a%% \n", ""), ("%", ""), ("|", BAR * 25_000)],
    ids=["unclosed bars", "comments", "percent signs", "pipes"],
)
def test_thousands_of_markers(unit, expected):
    assert redact(filled(unit), 0) == expected


def test_accents_that_pile_up_once_the_comments_between_them_are_gone():
    assert words_in(redact("a" + filled("\u0301\u0316" * 15 + "%%%%"), 0)) == ["a"]


def test_accents_that_pile_up_once_control_characters_are_gone(cabinet, gm):
    new = {"title": "Zalgo", "body": filled("\u0301\u0316\x07")}
    assert "accents" in gm.refused("POST", f"{cabinet.path}files/", new).detail


@pytest.mark.parametrize("unit", ["[a](", "[[a", "`a``", "(a)", " ^a", " #a", "- "])
def test_a_long_note_of_near_misses_is_left_as_it_is(unit):
    text = f"a{filled(unit)[:90_000]}!"
    assert converted(text)["body"] == text


def test_texts_with_too_many_lines_are_not_compared():
    [line] = differences(filled("a\n"), filled("b\n"))
    assert "too long" in line.text
