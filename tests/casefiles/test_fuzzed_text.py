"""Whatever is written, nothing crashes, no secret gets out, and no markup gets in."""

from hypothesis import given, settings
from hypothesis import strategies as st

from casefiles.files.bodies import NewFile, tidied
from casefiles.text.links import LINK, Link, linkable, name_key, written
from casefiles.text.markdown import escaped, read
from casefiles.text.redaction import BAR, EVERYTHING, MARKER, redact
from rules.inputs import Given
from tests.casefiles.conversion import converted
from tests.casefiles.markup import assert_harmless, html_of

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)

MARKDOWN = [
    *["word", "é", " ", " ", "\n", "\n\n", "\t", "    ", "*", "**", "_", "~~a", "\\", "# ", "#tag"],
    *["- ", "1. ", "> ", "---", "[", "]", "(", ")", "![", "](", "[[", "]]", "[[Farm]]", '"', ":"],
    *["[a]", "\n[a]: ", "/uploads/00000000000000000000/", "https://a.example/", "javascript:", "<"],
    *[">", "<script>", "<img src=x>", "&#3;", "&lt;", "<https://a/%03>", BAR, " | ", "\n|-|-|\n"],
    *["[a](Farm.md)", "[a](%7C%7C%00)", "[a](%25%25)", "[!note]", " ^id"],
]
OBSIDIAN = ["==", "=", "\n- [ ] ", "\n- [x] ", "[^1]", "[^2]", "\n[^1]: ", "\n[^2]:", "[^"]
CODE = ["`", "``", "\n```\n", "\n~~~\n"]
MARKERS = ["||", "||3:", "||0: ", "%%", "|", "%", "<!--", "-->"]
YAML = ["tags: ", "aliases: ", "- ", "\n", "[", "]", "{", "}", "&a ", "*a", "? ", ", ", '"', "a"]
ESCAPES = ['"\\UFFFFFFFF"', '"\\U00110000"', "!!python/object ", "%%", "||", ": ", " #"]


def made_of(pieces, most=20):
    return st.lists(st.sampled_from(pieces), max_size=most).map("".join)


prose, unmarked = made_of(MARKDOWN), made_of(MARKDOWN + CODE)
anything = made_of(MARKDOWN + OBSIDIAN + CODE + MARKERS * 3, 30)
levels = st.integers(0, 5)
paragraphs = st.lists(
    st.sampled_from(["word", "é", "*a*", "[[Farm]]", "||b||", "||0: c||"]), min_size=2
)


@seeded
@given(anything, st.integers(0, EVERYTHING))
def test_any_text_gives_harmless_html(source, level):
    assert_harmless(html_of(tidied(source), level))


@seeded
@given(
    unmarked,
    unmarked,
    unmarked,
    st.sampled_from(["||a{}a||", "||5: {}a||", "%%{}%%", "||{}", "%%{}"]),
)
def test_what_a_player_reads_does_not_depend_on_a_secret(before, secret, after, hiding):
    seen = [redact(before + hiding.format(f"a{each}") + after, 4) for each in (secret, "canary")]
    assert seen[0] == seen[1]
    assert "canary" not in seen[1]


@seeded
@given(unmarked, anything, anything, levels)
def test_a_comment_hides_any_other_marker(before, inside, after, level):
    assert "canary" not in redact(f"{before}%%{inside.replace('%', '')}canary%%{after}", level)


@seeded
@given(anything, levels)
def test_a_higher_clearance_never_reads_less(source, level):
    assert redact(source, level).count("word") <= redact(source, level + 1).count("word")


@seeded
@given(paragraphs, st.sampled_from([" ", "\n", "\n\n", "\n- ", "\n> "]), unmarked, st.data())
def test_a_comment_leaves_no_trace(words, between, comment, data):
    at = data.draw(st.integers(1, len(words)))
    commented = between.join([*words[:at], f"%%{comment}%%", *words[at:]])
    assert redact(commented, 0) == redact(between.join(words), 0)


@seeded
@given(anything, anything)
def test_a_written_link_leads_to_its_name(name, label):
    name = f"a{name}"[:200]
    link = written(name, label[:200])
    assert Link.inside(LINK.fullmatch(link)[1]).key == name_key(linkable(name))


@seeded
@given(anything)
def test_escaped_words_mean_nothing(words):
    words = " ".join(f"a{words}".split())
    assert not MARKER.search(escaped(words))
    assert read(escaped(words)).text.strip() == words


@seeded
@given(made_of(YAML + ESCAPES), anything)
def test_any_note_becomes_a_valid_file(front, text):
    content = converted(f"---\n{front}\n---\n{text}", "Farm.md")
    assert_harmless(html_of(Given(content).read(NewFile).body))


@seeded
@given(
    prose,
    prose,
    anything,
    st.sampled_from(["\n\n%%{}%%", "\n\n%%{}", "\n\n<!--{}-->", "\n\n> [!secret]\n> {}\n\n"]),
)
def test_nothing_that_a_note_hides_is_shown(before, inside, after, hiding):
    secret = " ".join(f"a{inside} #canary [[canary]]".replace("-->", "").split())
    ending = after if not hiding.endswith("{}") else ""
    content = converted(f"---\nculprit: canary\n---\n{before}{hiding.format(secret)}{ending}")
    assert "canary" in content["body"]
    assert "canary" not in str(content | {"body": redact(content["body"], 5)})
