import pytest

from casefiles.text.markdown import read
from casefiles.text.redaction import BAR, EVERYTHING, redact


def as_read(source, level):
    return " ".join(read(redact(source, level)).text.replace(BAR, "█").split())


@pytest.mark.parametrize(
    ("source", "level", "expected"),
    [
        ("a ||3: b|| c", 2, "a █ c"),
        ("a ||3: b|| c", 3, "a b c"),
        ("a ||3:b|| c || 3 : d || e", 3, "a b c d e"),
        ("a ||b|| c", 5, "a █ c"),
        ("a ||b|| c %%d%%", EVERYTHING, "a b c d"),
        ("a ||6: b|| c", 5, "a █ c"),
        ("at ||3:30 pm||", 5, "at █"),
        ("||a||||b||", 0, "██"),
        ("a ||3: b\n\n## c\n\nd|| e", 0, "a █ e"),
        ("||1: a ||4: b|| c||", 1, "a █ c"),
        ("||4: a ||1: b|| c||", 1, "█"),
        ("||1: a ||b|| c||", 5, "a █ c"),
        ("||1: a (||b||) c||", 0, "█"),
        ('||1: a "||b||" c||', 0, "█"),
        ("||1: a **||b||** c||", 0, "█"),
        ("||**a**||, ||b.||c", 0, "█, █c"),
        ("||1: a %%b || c%% d||", 1, "a d"),
        ("a `||b||` c\n```\n%%d%%\n```", 5, "a █ c"),
    ],
)
def test_what_a_reader_is_shown(source, level, expected):
    assert as_read(source, level) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("a ||b\n\nc", "a █"),
        ("a ||3: b\n\nc", "a █"),
        ("a %%b\n\nc", "a"),
        ("a ||b|| c ||d", "a █ c █"),
        ("a ||forgotten, b ||c|| d", "a █"),
        ("a %%forgotten, b %%c%% d", "a"),
        ("a ||1: b %%c|| d", "a █"),
    ],
)
def test_an_unclosed_marker_hides_the_rest(source, expected):
    assert as_read(source, 5) == expected


def test_all_bars_have_one_width():
    secrets = ("||a||", "||5: a||", "||" + "long\n\n" * 99 + "one||", "||unclosed")
    assert len({redact(secret, 0) for secret in secrets}) == 1


@pytest.mark.parametrize(
    ("source", "without"),
    [
        ("a %%x%% b", "a b"),
        ("a%%x%%b", "ab"),
        ("a %%x%%, b %%x%% %%x%%.", "a, b."),
        ("(%%x%% a %%x%%)", "(a)"),
        ("**a %%x%%** b", "**a** b"),
        ("a %%x%% *b*", "a *b*"),
        ("||0: a %%x%%|| b", "||0: a|| b"),
        ("%%x%%\n\na\n\n%%x\n\nx%%\n\nb\n%%x%%", "a\n\nb"),
        ("a\n%%x%%\nb", "a\nb"),
        ("a\n\n## %%x%%\n\nb", "a\n\nb"),
        ("- a\n- %%x%%\n  - b", "- a\n  - b"),
        ("> a\n> %%x%%\n> b", "> a\n> b"),
        ("| a |\n|---|\n%%| x |%%\n| b |", "| a |\n|---|\n| b |"),
    ],
)
def test_a_comment_leaves_no_trace(source, without):
    assert redact(source, 5) == without
