"""Random tables as people paste them, from a book, a spreadsheet or a plain list."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

from rules.dice import Dice
from rules.expressions import MAX_SIDES, BadExpression, Expression, Rolled, parse
from rules.phrases import listed
from rules.problems import Invalid
from rules.values import Value

MAX_ROWS = MAX_SIDES
LONGEST_ROW = 2000
MOST_NAMED = 8

COMMON_SIDES = (4, 6, 8, 10, 12, 20)
D66 = "1d6 * 10 + 1d6"
D66_TOTALS = [tens * 10 + units for tens in range(1, 7) for units in range(1, 7)]

RANGE = r"(?P<low>[0-9]{1,4})(?: ?(?:[-\u2010-\u2014−]|to) ?(?P<high>[0-9]{1,4})|(?P<open>\+))?"
NUMBERED = re.compile(rf"\(?{RANGE}(?:[.):]\s*(?![0-9])|[.):]?\s+(?:[-–—:]\s+)?|$)(?P<text>.*)")
FIRST_CELL = re.compile(rf'"?(?:{RANGE}|[^\W\d_]{{3}}-[0-9]+|[0-9]+-[^\W\d_]{{3}})"? ?([,;\t])')
MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
A_DATE = re.compile(
    rf"(?:[0-9]+-(?:{MONTH})|(?:{MONTH})-[0-9]+|[0-9]+/[0-9]+/[0-9]+)\b", re.IGNORECASE
)
HEADING_DICE = re.compile(r"\b[0-9]{0,2}d(?:[0-9]{1,4}\b|%)", re.IGNORECASE)
BULLET = re.compile(r"^[-*•·–—]\s+")
# A spreadsheet quotes a whole cell. A book quotes some words, and then carries on.
QUOTATION = re.compile(r'[0-9]\t"[^"]*"[^"\t]')
RULE = re.compile(r"[\s|:,;=_-]*|sep=.")


class Row(Value):
    low: int
    high: int
    text: str

    @property
    def span(self) -> str:
        return _span(self.low, self.high)


class RandomTable(Value):
    dice: str
    rows: tuple[Row, ...]

    @classmethod
    def weighted(cls, results: Iterable[tuple[str, int]]) -> "RandomTable":
        rows, last = [], 0
        for text, weight in results:
            rows.append(Row(low=last + 1, high=(last := last + weight), text=text))
        return cls(dice=f"1d{last}", rows=tuple(rows))

    def roll(self, dice: Dice) -> tuple[Rolled, Row]:
        rolled = parse(self.dice).roll(dice)
        return rolled, next(row for row in self.rows if row.low <= rolled.total <= row.high)

    def as_text(self) -> str:
        return "\n".join(f"{row.span}\t{row.text}" for row in self.rows)


def read_table(pasted: str, dice: str = "") -> RandomTable:
    """Without `dice`, they follow from a heading such as "d20 Result", or from the numbers."""
    lines = [line for line in _without_cells(pasted.splitlines()) if not RULE.fullmatch(line)]
    if not lines:
        raise _refusal("Paste or type at least one row.")
    if dated := next(filter(A_DATE.match, lines), None):
        date = dated.split()[0]
        raise _refusal(f"“{date}” looks like a range that a spreadsheet has turned into a date.")
    found = [NUMBERED.fullmatch(line) for line in lines]
    if _is_numbered(found):
        start = next(at for at, each in enumerate(found) if each)
        named = HEADING_DICE.search(" ".join(lines[:start]))
        dice = dice or (named[0] if named else "")
        rows = _numbered_rows(lines[start:], dice)
    else:
        plain = (BULLET.sub("", line) for line in lines)
        first = _totals(dice)[0] if dice else 1
        rows = [Row(low=at, high=at, text=text) for at, text in enumerate(plain, first)]
    _check_sizes(rows)
    dice = dice or _dice_for(rows)
    _check_coverage(rows, dice)
    ordered = sorted((r.but(text=" ".join(r.text.split())) for r in rows), key=lambda r: r.low)
    return RandomTable(dice=str(_parsed(dice)), rows=tuple(ordered))


def _refusal(detail: str, field: str = "text") -> Invalid:
    return Invalid.field(field, detail)


def _without_cells(lines: Sequence[str]) -> list[str]:
    """Each row as its range and then its text, if it came in the columns of a CSV or Markdown."""
    lines = [line.strip("\ufeff \t") for line in lines]
    marks = Counter(found[4] for line in lines if (found := FIRST_CELL.match(line)))
    mark = marks.most_common(1)[0][0] if marks else "|"
    if marks and not any(QUOTATION.search(line) for line in lines):
        rows = list(csv.reader((f"{line}\n" for line in lines), delimiter=mark))
    else:
        rows = [line.split(mark) if marks or line.startswith(mark) else [line] for line in lines]
    joiner = f"{mark} " if mark in ",;" else " · "
    filled = ([" ".join(cell.split()) for cell in row if cell.strip()] for row in rows)
    return [f"{cells[0]} {joiner.join(cells[1:])}".strip() for cells in filled if cells]


def _is_numbered(found: Sequence[re.Match[str] | None]) -> bool:
    """A plain line may start with a number too: "3 ghouls"."""
    numbers = [int(each["low"]) for each in found if each]
    return (
        len(numbers) * 2 > len(found)
        or numbers[:2] == [1, 2]
        or any(each["high"] and int(each["low"]) <= 1 for each in found if each)
    )


def _numbered_rows(lines: Sequence[str], dice: str) -> list[Row]:
    """A line with no number carries on the one before, as when a book's column wraps."""
    parts: list[tuple[re.Match[str], list[str]]] = []
    for line in lines:
        if found := NUMBERED.fullmatch(line):
            parts.append((found, [found["text"]]))
        else:
            parts[-1][1].append(line)
    rows = []
    for at, (found, texts) in enumerate(parts):
        low = _face(found["low"], is_last=0 < at == len(parts) - 1)
        high = _face(found["high"], is_last=low > 0) if found["high"] else low
        if found["open"] and dice:
            high = max(low, _totals(dice)[-1])
        if high < low:
            raise _refusal(f"The range {low}–{high} runs backwards.")
        rows.append(Row(low=low, high=high, text=" ".join(texts).strip()))
    return rows


def _face(digits: str, *, is_last: bool) -> int:
    """At the end of a table, 00 is 100 and 0 is 10, as they are on the dice."""
    return int(digits) or (10 ** len(digits) if is_last else 0)


def _check_sizes(rows: Sequence[Row]) -> None:
    if len(rows) > MAX_ROWS or max(row.high for row in rows) > MAX_SIDES:
        raise _refusal(f"A table's numbers go up to {MAX_SIDES:,} at most.")
    for row in rows:
        if not row.text:
            raise _refusal(f"Row {row.span} has no text.")
        if len(row.text) > LONGEST_ROW:
            raise _refusal(f"Row {row.span} is longer than {LONGEST_ROW:,} characters.")


def _dice_for(rows: Sequence[Row]) -> str:
    low, high = min(row.low for row in rows), max(row.high for row in rows)
    if (low, high) == (D66_TOTALS[0], D66_TOTALS[-1]):
        return D66
    if not low:
        return f"1d{high + 1} - 1"
    sides, rest = divmod(high, low)
    return f"{low}d{sides}" if sides in COMMON_SIDES and not rest and low < 6 else f"1d{high}"


def _parsed(dice: str) -> Expression:
    try:
        return parse(D66 if dice.lower() in ("d66", "1d66") else dice)
    except BadExpression as error:
        raise _refusal(str(error), "dice") from None


def _totals(dice: str) -> Sequence[int]:
    expression = _parsed(dice)
    low, high = expression.bounds
    if not expression.groups or low < 0 or high > MAX_SIDES:
        raise _refusal(f"Give dice that come to between 0 and {MAX_SIDES:,}.", "dice")
    return D66_TOTALS if str(expression) == D66 else range(low, high + 1)


def _check_coverage(rows: Sequence[Row], dice: str) -> None:
    totals = _totals(dice)
    covered = Counter(face for row in rows for face in range(row.low, row.high + 1))
    faults = {
        "No row covers {}.": [face for face in totals if not covered[face]],
        "More than one row covers {}.": [face for face in totals if covered[face] > 1],
        f"{_parsed(dice)} never gives {{}}.": sorted(
            f for f in covered if not totals[0] <= f <= totals[-1]
        ),
    }
    if named := [fault.format(_spans(faces)) for fault, faces in faults.items() if faces]:
        hint = "If the numbers are part of the text, start each line with a dash."
        ranged = any(row.low != row.high for row in rows)
        raise _refusal(" ".join(named if ranged else [*named, hint]))


def _span(low: int, high: int) -> str:
    return f"{low}–{high}" if high > low else str(low)


def _spans(faces: Sequence[int]) -> str:
    runs = [
        [face for _, face in run] for _, run in groupby(enumerate(faces), lambda at: at[1] - at[0])
    ]
    named = [_span(run[0], run[-1]) for run in runs[:MOST_NAMED]]
    return listed([*named, "more"] if runs[MOST_NAMED:] else named)
