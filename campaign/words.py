"""What a search matches. It is worked out here, since the two databases would disagree."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from typing_extensions import TypedDict

from rules.problems import Invalid

MOST_WORDS = 20
LONGEST_WORD = 30
SNIPPET_LENGTH = 160
LEAD_IN = 50

# Chinese and Japanese put no spaces between words, so each character counts as one.
UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
LETTER = rf"[^\W\d_{UNSPACED}]"
WORD = re.compile(rf"[{UNSPACED}]|{LETTER}+|\d+")
ACCENTS = re.compile(r"[\u0300-\u036f\N{SOFT HYPHEN}]")
# Normalising a run of accents takes time by the square of its length, so it is done in pieces.
BEYOND_ASCII = re.compile(r"[^\x00-\x7f]{1,200}")
# These have no decomposed form in Unicode.
STROKED = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "\u0131": "i", "æ": "ae", "œ": "oe"}
)


class Hit(TypedDict):
    type: str
    id: str
    title: str
    snippet: str
    url: str


def folded(text: str) -> str:
    """Without case or accents."""
    return BEYOND_ASCII.sub(_bare, text).lower()


def _bare(letters: re.Match[str]) -> str:
    bare = ACCENTS.sub("", unicodedata.normalize("NFKD", letters[0]).casefold())
    return unicodedata.normalize("NFC", bare).translate(STROKED)


def words_in(text: str) -> list[str]:
    return _split(folded(text))


def _split(plain: str) -> list[str]:
    return [word[:LONGEST_WORD] for word in WORD.findall(plain)]


class Wanted(NamedTuple):
    """A word of a query."""

    word: str
    is_prefix: bool

    def finds(self, word: str) -> bool:
        return word.startswith(self.word) if self.is_prefix else word == self.word

    @property
    def pattern(self) -> str:
        """The same test on folded text."""
        if re.match(f"[{UNSPACED}]", self.word):
            return self.word
        alike = r"\d" if self.word.isdecimal() else LETTER
        return f"(?<!{alike}){self.word}" + ("" if self.is_prefix else f"(?!{alike})")

    @property
    def keys(self) -> tuple[bytes, bytes]:
        """The same test as a range of a binary column, which no collation can reorder."""
        start = self.word.encode()
        return start, start + b"\xff" * self.is_prefix


Query = Sequence[Wanted]


def query_of(typed: str, shortest_prefix: int = 2) -> Query:
    words = list(dict.fromkeys(words_in(typed)))
    if len(words) > MOST_WORDS:
        raise Invalid.field("q", f"Search for at most {MOST_WORDS} words at once.")
    return [Wanted(word, len(word) >= shortest_prefix) for word in words]


def matches(query: Query, text: str) -> bool:
    plain = folded(text)
    if not all(wanted.word in plain for wanted in query):
        return False
    words = set(_split(plain))
    return all(any(map(wanted.finds, words)) for wanted in query)


def snippet(query: Query, texts: Iterable[str]) -> str:
    """The words around the first one that the query finds, or else the opening."""
    whole = " ".join(" ".join(texts).split())
    start = _start_near(query, whole)
    shown = whole[start:]
    if len(shown) > SNIPPET_LENGTH:
        cut = shown.rfind(" ", SNIPPET_LENGTH - LONGEST_WORD, SNIPPET_LENGTH)
        shown = shown[: cut if cut > 0 else SNIPPET_LENGTH] + " …"
    return f"… {shown}" if start else shown


def around_finds(query: Query, text: str) -> Iterator[tuple[str, str]]:
    """The whole text, as each word that the query finds and whatever comes before it."""
    done = 0
    for word in WORD.finditer(text):
        plain = folded(word[0])
        if any(wanted.finds(plain) for wanted in query):
            yield text[done : word.start()], word[0]
            done = word.end()
    yield text[done:], ""


def _start_near(query: Query, text: str) -> int:
    # Folding changes lengths and can add spaces, but it keeps the count of newlines.
    plain = folded(text.replace(" ", "\n"))
    found = re.search("|".join(wanted.pattern for wanted in query), plain)
    if not found:
        return 0
    runs_before = plain.count("\n", 0, found.start())
    within_run = found.start() - plain.rfind("\n", 0, found.start()) - 1
    at = len(text) - len(text.split(" ", runs_before)[-1]) + within_run
    if at <= LEAD_IN:
        return 0
    return text.find(" ", at - LEAD_IN, at) + 1 or at - LEAD_IN
