"""One Obsidian note, read as a case file."""

import pytest

from casefiles.text.markdown import read
from casefiles.text.redaction import EVERYTHING, redact
from tests.casefiles.conversion import converted


def shown(text, level=5):
    return " ".join(read(redact(converted(text)["body"], level)).text.split())


@pytest.mark.parametrize(
    "text",
    [
        "Open. %%canary%% End.",
        "Open.\n%%\ncanary\n\n```\ncanary\n```\n%%\nEnd.",
        "Open. <!-- canary --> End.",
        "Open.\n\n> [!secret] canary\n> canary\ncanary\n\nEnd.",
        "Open.\n\n>[!GM]- canary\n>\n> ```\n> %% canary\n> ```\n> > canary\n\nEnd.",
        "Open.\n\n> [!gm]\n> %%canary%% canary 5%\n\nEnd.",
        "> Open.\n> > [!secret]\n> > canary\n>\n> End.",
        "- Open.\n\t> [!secret]\n\t> canary\n- End.",
        "Open.\n\n1) > [!secret]\n   > canary\n\nEnd.",
        "Open.\n\n\t> [!secret]\n\t> canary\n\nEnd.",
        "---\nculprit: canary\n---\nOpen. End.",
        "\ufeff---\r\nculprit: canary\r\n---\r\nOpen. End.",
        "---\ntags: [a] # canary\n---\nOpen. End.",
        "---\ntags: a %%the canary sings%%\n---\nOpen. End.",
        '---\naliases: ["||a", "canary", "b||"]\n---\nOpen. End.',
        "---\nculprit: [canary\n---\nOpen. End.",
        '---\nculprit: "canary \\UFFFFFFFF"\n---\nOpen. End.',
        "Open.\n```dataview\nLIST FROM #canary\n```\nEnd.",
        "> Open.\n> ~~~dataviewjs\n> a %% canary || b\n> ~~~\n> End.",
        "Open. `= this.canary` `$= dv.canary` End.",
        "Open. End. %% #canary\n\ncanary",
        "Open. End. %%forgotten\n\nMore. %%canary%% More.",
    ],
)
def test_what_a_note_hides_is_kept_for_the_gm(text):
    content = converted(text)
    assert shown(text) == "Open. End."
    assert "canary" in shown(text, EVERYTHING)
    assert "canary" not in str([content["tags"], content["aliases"]])


@pytest.mark.parametrize(
    "code", ["`{}`", "``{}``", "```\n{}\n```", "~~~js\n{}\n~~~", "> ```\n> {}\n> ```"]
)
def test_nothing_has_meaning_inside_code(code):
    inside = "a || b %% [[Farm.md]] #tag [!secret]"
    text = f"{code.format(inside)}\n\nEnd."
    assert shown(text) == f"{inside} End."
    assert converted(text)["tags"] == []


@pytest.mark.parametrize(
    ("front", "tags", "aliases"),
    [
        ("tags: [a, '#b/c']\naliases: [Smith, 'Doe, J']", ["a", "b/c"], ["Smith", "Doe, J"]),
        ("tags:\n  - no\n  - 1920\n  - site 19\naliases:", ["no", "1920", "site 19"], []),
        ("tag: a, b c\nalias: Old One, Maw", ["a", "b", "c"], ["Old One", "Maw"]),
        ("", [], []),
    ],
)
def test_tags_and_aliases(front, tags, aliases):
    content = converted(f"---\n{front}\n---\nText.")
    assert (content["tags"], content["aliases"], content["body"]) == (tags, aliases, "Text.")


def test_tags_in_the_open_text_count():
    text = "# Heading\n#cult and #deep/one, not #1, a#b, [[Farm #barn]] or ||a #barred one||"
    assert converted(text)["tags"] == ["cult", "deep/one"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[[Farm.md]] [[Places/Farm]] ![[Farm]]", "[[Farm]] [[Farm]] [[Farm]]"),
        ("[[Farm#Barn]] [[Farm#^a1]] [[farm|home]]", "[[Farm]] [[Farm]] [[Farm|home]]"),
        ("[it](Places/Farm.md) [it](<Places/Farm.md#Barn>)", "[[Farm|it]] [[Farm|it]]"),
        ("![[1984]]", "[[1984]]"),
        ("[[Nowhere]] [a](https://a.example/b.md)", "[[Nowhere]] [a](https://a.example/b.md)"),
        ("a | b\n-|-\n`c` | [it](Farm.md)", "a | b\n-|-\n`c` | [[Farm\\|it]]"),
        ("| a | b |\n|-|-|\n|| c |", "| a | b |\n|-|-|\n| | c |"),
        ("> [!warning] Mind\n> Text. ^a1", "> **Mind**\n> Text."),
        ("A chance of 50%", "A chance of 50%"),
        ("It is ||3: barred||.", "It is ||3: barred||."),
    ],
)
def test_links_and_other_forms(text, expected):
    assert converted(text, "Places/Farm.md", "1984.md")["body"] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("# Note\nText.", "Text."),
        ("---\ntags: [a]\n---\n\n##  NOTE \n\nText.\n# Note", "Text.\n# Note"),
        ("#clue\n# Note\nText.", "#clue\n\nText."),
        ("# Note", ""),
    ],
)
def test_a_first_heading_that_repeats_the_title_is_dropped(text, expected):
    assert converted(text)["body"] == expected


@pytest.mark.parametrize(
    "text", ["# Note two", "# Note `b`", "# Note %%b%%", "# A\n# Note", "```\n# Note\n```"]
)
def test_any_other_heading_stays(text):
    assert converted(text)["body"] == text


@pytest.mark.parametrize(
    ("front", "kept"),
    [
        ("aliases: [A]\ntags:\n- b\n- c\nloyalty: None", "loyalty: None"),
        ("# Why\nage: 4\nTag: b\nseen: |\n  tags: c", "# Why\nage: 4\nseen: |\n  tags: c"),
        ("aliases: [A]\ntags: [b] # or c", "tags: [b] # or c"),
        ("age: 4\naliases: [{true name: A}]", "age: 4\naliases: [{true name: A}]"),
        ("{tags: [b], age: 4}", "{tags: [b], age: 4}"),
    ],
)
def test_tags_and_aliases_are_not_repeated_for_the_gm(front, kept):
    assert converted(f"---\n{front}\n---\nText.")["body"] == f"Text.\n%%\n\n```\n{kept}\n```\n%%"
