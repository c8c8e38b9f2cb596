"""Highlights, task lists and footnotes."""

import re

import pytest

from casefiles.text.markdown import escaped, read
from casefiles.text.redaction import BAR, redact
from tests.casefiles.cabinet import at
from tests.casefiles.markup import assert_harmless, html_of

CITED = "Dead[^a].\n\n[^a]: Or so they say."


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("His ==daughter==.", "His <mark>daughter</mark>."),
        ("==**a** <b>==", "<mark><strong>a</strong> &lt;b&gt;</mark>"),
        ("[==a==](/b)", '<a href="/b" rel="noopener noreferrer"><mark>a</mark></a>'),
        ("a == b == c, ===d===, ==e", "a == b == c, ===d===, ==e"),
        ("`==a==`", "<code>==a==</code>"),
        (escaped("==a== [^1]"), "==a== [^1]"),
        ("Anything but [^a-z].", "Anything but [^a-z]."),
    ],
)
def test_highlights_and_what_only_looks_like_syntax(source, expected):
    assert html_of(source) == f"<p>{expected}</p>\n"


def test_a_highlighted_bar_inside_another_stays_hidden():
    for source in ("||1: a ==||canary||== b||", "||1: a ||==canary==|| b||"):
        assert "canary" not in redact(source, 0) + redact(source, 1)


def test_tasks_have_boxes_that_cannot_be_ticked():
    html = html_of("- [ ] Ask\n- [x] Read\n- [y] Plain")
    assert re.findall(r'aria-label="([^"]+)" (disabled[ \w]*)>(\w+)', html) == [
        ("To do", "disabled", "Ask"),
        ("Done", "disabled checked", "Read"),
    ]
    assert "<li>[y] Plain" in html
    assert_harmless(html)


def test_footnotes_are_numbered_as_they_are_met_and_link_both_ways(cabinet):
    body = "A[^z] B[^7] C[^z]\n\n[^7]: Seven\n[^z]: [[Farm]]\n[^spare]: Unused\n[^z]: Again"
    html = cabinet.write(body=body)["html"]
    assert re.findall(r"<sup><a [^>]+>(\d)", html) == ["1", "2", "1"]
    notes = re.findall(r'"footnote">\s*<[^>]+>(\d)</\w+>\s*<p>(?:<a [^>]+>)?(\w+)', html)
    assert notes == [("2", "Seven"), ("1", "Farm"), ("3", "Unused"), ("1", "Again")]
    ids = re.findall(r' id="([^"]+)"', html)
    assert sorted(ids) == sorted(set(re.findall(r'href="#([^"]+)"', html)))
    assert len(ids) == 4


def test_a_footnotes_number_is_not_part_of_a_word():
    assert read(CITED).text.split() == ["Dead.", "Or", "so", "they", "say."]


@pytest.mark.parametrize(
    "source",
    [
        "A[^1] %%b[^2]%% C[^3]\n\n[^1]: One\n[^2]: canary\n[^3]: Two",
        "A[^1] C[^3] %%[^2]%%\n\n[^1]: One\n[^2]: canary\nruns on\n\n    canary\n[^3]: Two",
        "A[^1] C[^4] %%[^2]%%\n\n[^1]: One\n[^2]: canary[^3]\n[^3]: canary[^2]\n[^4]: Two",
        "A[^1][^2] C[^3]\n\n[^1]: One\n%%[^2]: canary%%\n[^3]: Two",
        "A[^1][^2] C[^3]\n\n[^1]: One\n[^2]: %%canary%%\n[^3]: Two",
        "A[^1] C[^3]\n\n%%\nB[^2]\n\n[^2]: canary\n%%\n\n[^1]: One\n[^3]: Two",
        "A[^1] C[^2] %%again[^1]%%\n\n[^1]: One\n[^2]: Two",
        "A[^1] C[^2]\n\n- [ ] %%canary%%\n\n[^1]: One\n[^2]: Two",
    ],
)
def test_a_hidden_footnote_or_task_leaves_no_trace(source):
    assert redact(source, 5) == "A[^1] C[^2]\n\n[^1]: One\n[^2]: Two"


def test_what_follows_a_hidden_footnote_is_still_shown():
    for after in ("\n\nOpen.", "\n## Open", "\n- Open"):
        assert redact(f"A ||b[^1]||\n\n[^1]: canary{after}", 0) == f"A {BAR}\n\n{after.strip()}"


def test_a_footnote_is_hidden_with_the_passage_that_cites_it(cabinet, gm, player):
    picture = cabinet.picture()
    body = f"||3: A[^1]|| B[^2]\n\n[^1]: canary {picture['markdown']}\n[^2]: Open"
    file = cabinet.shared(body=body)
    seen = player.get(at(file))
    assert not re.search(r"canary|\^2|>2<", str(seen))
    assert (cabinet.found(player, "canary"), cabinet.found(gm, "canary")) == ([], ["The Well"])
    assert not cabinet.may_fetch(player, picture)
    assert "canary" in html_of(body, 3)


def test_a_secret_that_ends_in_a_footnote_marks_only_its_own_words():
    html = html_of("%%\nA[^1]\n\n[^1]: Hidden\n%%\n\nOpen.")
    assert re.search(r'class="secret aside">Hidden', html)
    assert "<p>Open.</p>" in html


def test_ids_do_not_depend_on_a_name_that_the_reader_may_not_know(cabinet, player):
    one, another = (cabinet.shared(body=f"[[{name}|He]] {CITED}") for name in ("Butler", "Cook"))
    assert player.get(at(one))["html"] == player.get(at(another))["html"]


def test_texts_on_one_page_share_no_id(cabinet, player):
    file = cabinet.shared(body=CITED)
    cabinet.show(file=file["id"])
    with_its_handout = player.browser.get(f"/{at(file)}").text
    another = cabinet.write(body=f"Not {CITED}")["html"]
    ids = re.findall(r' id="([^"]+-(?:note|cited)-1)"', with_its_handout + another)
    assert len(ids) == len(set(ids)) == 6
