import pytest

from tests.casefiles.cabinet import at
from tests.casefiles.markup import assert_harmless, html_of


@pytest.mark.parametrize(
    "source",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "[a](javascript:alert(1)) [a](JaVa&#115;cript:alert(1)) <javascript:alert(1)>",
        "[a]: data:text/html,x\n\n[a] ![a]",
        "[a](//a.example) ![a](https://a.example/pixel.png)",
        '[a](/b "\\" onclick=\\"x")',
        '```"><script>\nx\n```',
        "<https://a.example/%03%10%02> &#3; &#16;",
        '![||0: "a" ████████||](/uploads/00000000000000000000/ "||0: b||")',
    ],
)
def test_html_and_scripts_stay_text(source):
    assert_harmless(html_of(source))


def test_they_stay_text_on_every_page(cabinet, gm, player):
    script = "<script>alert(1)</script>"
    fields = {"tags": [script], "aliases": [script], "by": player}
    cabinet.shared("Farm", f"[[{script}]] [[Nothing {script}|{script}]] [[Farm]]", by=player)
    note = cabinet.shared(script, f"{script} [[Farm]] <https://a.example/%03>", **fields)
    tails = ("", "edit/", "share/", "versions/1/")
    lists = ("files/", "search/?q=alert", "link-names/?q=alert")
    pages = [player.browser.get(f"/{at(note, tail)}") for tail in tails]
    pages += [gm.browser.get(f"/{cabinet.path}{tail}") for tail in lists]
    pages.append(gm.browser.get(f"/{at(cabinet.named('Farm'))}"))
    for page in pages:
        assert "&lt;script&gt;" in page.text
        assert script not in page.text


def test_headings_start_below_the_pages_own():
    assert html_of("# A\n\n## B").split() == ["<h2>A</h2>", "<h3>B</h3>"]


def test_a_reader_is_shown_which_words_are_secrets():
    html = html_of("||3: a\n\nb|| ||c|| %%d%%")
    assert html.count('class="secret cleared"') == 2
    assert all(html.count(f'data-label="{each}"') == 1 for each in ("Level 3", "Barred", "GM only"))


def test_a_bar_in_a_cell_does_not_split_it():
    for level in (0, 3):
        assert html_of("| a | b |\n|---|--:|\n| ||3: c|| | d |", level).count("<td") == 2


def test_a_deep_outline_does_not_swallow_what_follows():
    outline = "".join(f"{'  ' * depth}- item\n" for depth in range(15))
    html = html_of(f"{outline}\nThe end.")
    assert (html.count("item"), "The end." in html) == (15, True)
