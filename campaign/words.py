"""What a search matches. It is worked out here, since the two databases would disagree."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.db.models import Q
from typing_extensions import TypedDict

from rules.problems import Invalid

MOST_WORDS = 20
LONGEST_WORD = 30
SNIPPET_LENGTH = 160
WORDS_BEFORE = 8

# Chinese and Japanese put no spaces between words, so each character counts as one.
UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
WORD = re.compile(rf"[{UNSPACED}]|[^\W\d_{UNSPACED}]+|\d+")
ACCENTS = re.compile(r"[\u0300-\u036f]")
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
    if text.isascii():
        return text.lower()
    bare = ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", bare).translate(STROKED)


def words_in(text: str) -> list[str]:
    return [word[:LONGEST_WORD] for word in WORD.findall(folded(text))]


class Wanted(NamedTuple):
    """A word of a query."""

    word: str
    is_prefix: bool

    def finds(self, word: str) -> bool:
        return word.startswith(self.word) if self.is_prefix else word == self.word

    @property
    def in_an_index(self) -> Q:
        """The same test on a binary column `key`, which no collation can reorder."""
        start = self.word.encode()
        return Q(key__gte=start, key__lt=start + b"\xff") if self.is_prefix else Q(key=start)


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
    words = set(words_in(plain))
    return all(any(map(wanted.finds, words)) for wanted in query)


def snippet(query: Query, texts: Iterable[str]) -> str:
    """The words around the first one that the query finds, or else the opening."""
    runs = " ".join(texts).split()
    plain = folded(" ".join(runs))
    starts = "|".join(re.escape(wanted.word) for wanted in query)
    found = re.search(rf"(?<![^\W\d_{UNSPACED}])(?:{starts})", plain)
    first = max(0, plain.count(" ", 0, found.start()) - WORDS_BEFORE) if found else 0
    shown = " ".join(runs[first : first + SNIPPET_LENGTH])
    if len(shown) > SNIPPET_LENGTH:
        shown = shown[:SNIPPET_LENGTH].rsplit(" ", 1)[0] + " …"
    return f"… {shown}" if first else shown
