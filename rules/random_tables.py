"""Random tables as people paste them, from a book, a spreadsheet or a plain list."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, count, groupby

from rules.dice import Dice
from rules.expressions import MAX_SIDES, BadExpression, Expression, Rolled, parse
from rules.pasted_cells import as_cell
from rules.pasted_lines import Line, refusal
from rules.pasted_rows import DASH_HINT, rows_in
from rules.phrases import counted, listed
from rules.values import Value

MAX_ROWS = MAX_SIDES
LONGEST_ROW = 2000
MOST_NAMED = 8

COMMON_POOLS = {(2, 2 * sides): f"2d{sides}" for sides in (4, 6, 8, 10, 12, 20)} | {(3, 18): "3d6"}
D66 = "1d6 * 10 + 1d6"
D66_TOTALS = [tens * 10 + units for tens in range(1, 7) for units in range(1, 7)]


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
        return "\n".join(f"{row.span}\t{as_cell(row.text)}" for row in self.rows)


def read_table(pasted: str, dice: str = "", *, with_headings: bool = True) -> RandomTable:
    """Without `dice`, they follow from a heading such as "d20 Result", or from the numbers.

    With headings, a row's later columns are named: "Dripping brine · Sanity: 0".
    """
    lines, dice = rows_in(pasted, dice.strip(), with_headings=with_headings)
    if len(lines) > MAX_ROWS:
        raise refusal(f"A table has {MAX_ROWS:,} rows at most.")
    rows = _numbered_rows(lines, dice) if lines[0].span else _plain_rows(lines, dice)
    _check_sizes(rows)
    dice = dice or _dice_for(rows)
    _check_coverage(rows, dice, is_numbered=bool(lines[0].span))
    return RandomTable(dice=str(_parsed(dice)), rows=tuple(sorted(rows, key=lambda row: row.low)))


def _plain_rows(lines: Sequence[Line], dice: str) -> list[Row]:
    totals = _totals(dice) if dice else range(1, len(lines) + 1)
    faces = chain(totals, count(totals[-1] + 1))
    return [Row(low=at, high=at, text=line.text) for at, line in zip(faces, lines, strict=False)]


def _numbered_rows(lines: Sequence[Line], dice: str) -> list[Row]:
    totals = _totals(dice) if dice else ()
    rows = []
    for at, (span, text) in enumerate((line.span, line.text) for line in lines if line.span):
        low = _face(span["low"], is_last=0 < at == len(lines) - 1)
        high = _face(span["high"], is_last=low > 0) if span["high"] else low
        if open_end := span["up"] or span["down"]:
            if not totals:
                raise refusal(f"Row {low}{open_end} is open-ended, so give the dice.", "dice")
            low, high = (low, max(low, totals[-1])) if span["up"] else (min(low, totals[0]), high)
        if high < low:
            raise refusal(f"The range {low}–{high} runs backwards.")
        rows.append(Row(low=low, high=high, text=text))
    return rows


def _face(digits: str, *, is_last: bool) -> int:
    """At the end of a table, 00 is 100 and 0 is 10, as they are on the dice."""
    return int(digits) or (10 ** len(digits) if is_last else 0)


def _check_sizes(rows: Sequence[Row]) -> None:
    if max(row.high for row in rows) > MAX_SIDES:
        raise refusal(f"A table's numbers go up to {MAX_SIDES:,} at most.")
    for row in rows:
        if not row.text:
            raise refusal(f"Row {row.span} has no text.")
        if len(row.text) > LONGEST_ROW:
            raise refusal(f"Row {row.span} is longer than {LONGEST_ROW:,} characters.")


def _dice_for(rows: Sequence[Row]) -> str:
    low, high = min(row.low for row in rows), max(row.high for row in rows)
    if (low, high) == (D66_TOTALS[0], D66_TOTALS[-1]):
        return D66
    if not low:
        return f"1d{high + 1} - 1"
    return COMMON_POOLS.get((low, high), f"1d{high}")


def _parsed(dice: str) -> Expression:
    try:
        # What is kept is the echo, which can be longer than what was typed.
        return parse(str(parse(D66 if dice.lower() in ("d66", "1d66") else dice)))
    except BadExpression as error:
        raise refusal(str(error), "dice") from None


def _totals(dice: str) -> Sequence[int]:
    expression = _parsed(dice)
    low, high = expression.bounds
    if not expression.groups or low < 0 or high > MAX_SIDES:
        raise refusal(f"Give dice that come to between 0 and {MAX_SIDES:,}.", "dice")
    return D66_TOTALS if str(expression) == D66 else range(low, high + 1)


def _check_coverage(rows: Sequence[Row], dice: str, *, is_numbered: bool) -> None:
    totals = _totals(dice)
    covered = Counter(chain.from_iterable(range(row.low, row.high + 1) for row in rows))
    # A d66 range may pass over 17 to 20, but a row that lies wholly there could never come up.
    possible = set(totals)
    idle = {row.low for row in rows if possible.isdisjoint(range(row.low, row.high + 1))}
    faults = {
        "No row covers {}.": [face for face in totals if not covered[face]],
        "More than one row covers {}.": [face for face in totals if covered[face] > 1],
        f"{_parsed(dice)} never gives {{}}.": sorted(
            face for face in covered if face in idle or not totals[0] <= face <= totals[-1]
        ),
    }
    if named := [fault.format(_spans(faces)) for fault, faces in faults.items() if faces]:
        if not is_numbered:
            named.append(f"That is {counted(len(rows), 'row')} for {_parsed(dice)}.")
        elif all(row.low == row.high for row in rows):
            named.append(DASH_HINT)
        raise refusal(" ".join(named))


def _span(low: int, high: int) -> str:
    return f"{low}–{high}" if high > low else str(low)


def _spans(faces: Sequence[int]) -> str:
    runs = [
        [face for _, face in run] for _, run in groupby(enumerate(faces), lambda at: at[1] - at[0])
    ]
    named = [_span(run[0], run[-1]) for run in runs[:MOST_NAMED]]
    return listed([*named, "more"] if runs[MOST_NAMED:] else named)
