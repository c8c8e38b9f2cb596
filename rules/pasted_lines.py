"""One pasted line: the totals that it starts with, and its text."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from rules.problems import Invalid

BETWEEN_COLUMNS = " · "
LONGEST_QUOTE = 40

DASH = r"[-\u2010-\u2015−]"
SPAN = (
    r"(?:\*\*|[(\[#])?(?P<low>[0-9]{1,4})"
    rf"(?:(?P<to>{DASH}{{1,2}}|\.\.| {DASH} |{DASH} | ?to ?)(?P<high>[0-9]{{1,4}})"
    r"|(?P<up>\+| or (?:more|higher))|(?P<down> or (?:less|lower)))?%?"
)
SPAN_ALONE = re.compile(rf"{SPAN}(?:[.,]0+|[.):\]]?(?:\*\*)?)")
SPAN_AND_TEXT = re.compile(
    rf"{SPAN}(?P<mark>[.):\]](?![0-9])(?:\*\*)? ?|(?:\*\*)?(?: [-–—:=] | |$)|[–—](?![0-9])"
    r"|-?(?=[A-Z][a-z ]))(?P<text>.*)"
)
MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
A_DATE = re.compile(
    rf"(?:[0-9]{{1,2}}-{MONTH}(?:-[0-9]+)?|{MONTH}-[0-9]+"
    r"|[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{1,4})\b",
    re.IGNORECASE,
)


class Line(NamedTuple):
    number: int
    typed: str
    span: re.Match[str] | None
    text: str
    """What follows the span; with no span, all of it."""
    after_gap: bool = False

    @classmethod
    def read(cls, number: int, typed: str, after_gap: bool = False) -> "Line":
        span = None if A_DATE.match(typed) else SPAN_AND_TEXT.fullmatch(typed)
        text = span["text"].removeprefix(BETWEEN_COLUMNS.lstrip()) if span else typed
        return cls(number, typed, span, text, after_gap)

    @property
    def low(self) -> int:
        return int(self.span["low"]) if self.span else 0

    @property
    def high(self) -> int:
        return int(self.span["high"] or self.low) if self.span else 0

    @property
    def mark(self) -> str | None:
        """What parts the span from the text, unless the span had a cell to itself."""
        return self.span["mark"] if self.span and self.span.re is SPAN_AND_TEXT else None

    @property
    def is_ranged(self) -> bool:
        return bool(self.span and self.span["high"])


def are_a_tables_ranges(spans: Sequence[re.Match[str]]) -> bool:
    steps = [
        int(one["high"] or one["low"]) + 1 == int(other["low"]) for one, other in pairwise(spans)
    ]
    return bool(steps) and all(steps) and any(span["high"] for span in spans)


def squeezed(text: str) -> str:
    return " ".join(text.split())


def shortened(text: str) -> str:
    return text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "…"


def quoted(text: str) -> str:
    return f"“{shortened(text)}”"


def refusal(detail: str, field: str = "text") -> Invalid:
    return Invalid.field(field, detail)


def refuse_a_date(number: int, typed: str) -> None:
    if date := A_DATE.match(typed):
        raise refusal(
            f"Line {number}: {quoted(date[0])} looks like a range that a spreadsheet has turned "
            "into a date. Format that column as text, and type the range again."
        )
