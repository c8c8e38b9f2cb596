"""Finding which column holds the rolls, in text that has columns."""

import re
from collections.abc import Sequence
from itertools import pairwise, zip_longest
from typing import NamedTuple

from rules.pasted_cells import MARKS, Record, records_in
from rules.pasted_lines import (
    BETWEEN_COLUMNS,
    SPAN_ALONE,
    Line,
    are_a_tables_ranges,
    quoted,
    refusal,
    refuse_a_date,
    shortened,
    squeezed,
)

MOST_COLUMNS = 30

ROLL = r"(?:[0-9]{0,2}d(?:[0-9]{1,4}|%)(?: ?[-+] ?[0-9]+)?|rolls?|dice|die|range|from|min|low)"
ROLL_HEADING = re.compile(rf"{ROLL}(?: \(?(?:{ROLL}|result)\)?)?", re.IGNORECASE)
TO_HEADING = re.compile(r"(?:roll )?(?:to|max|high)(?: roll)?", re.IGNORECASE)
INDEX_HEADING = re.compile(r"|index|unnamed: 0", re.IGNORECASE)
WEIGHT_HEADING = re.compile(r"weight|chance|probability|odds", re.IGNORECASE)
THOUSANDS = re.compile(r"[0-9]{3}\b")
MID_SENTENCE = re.compile(rf" |{THOUSANDS.pattern}")


class Layout(NamedTuple):
    mark: str
    records: list[Record]
    header: Record | None
    roll: int
    to: int | None = None
    is_weighted: bool = False


def lines_in(text: str, *, with_headings: bool) -> list[Line]:
    layouts = [each for mark in MARKS if mark in text and (each := _layout(text, mark))]
    if not layouts:
        records = records_in(text, "|" if text.lstrip().startswith("|") else "\t")
        return [_whole(record) for record in records]
    layout = max(layouts, key=lambda each: _count(each.records, each.roll))
    if layout.is_weighted:
        raise refusal("Weights are not read. Give each row its range, such as 1-3, in their place.")
    return _lines(layout, _headings(layout) if with_headings else None)


def _cell(record: Record, column: int | None) -> str:
    return squeezed(record.cells[column]) if column is not None and record.cells[column:] else ""


def _count(records: Sequence[Record], column: int) -> int:
    return sum(len(r.cells) > 1 and bool(SPAN_ALONE.fullmatch(_cell(r, column))) for r in records)


def _headed(record: Record | None, heading: re.Pattern[str]) -> int | None:
    cells = record.cells[:MOST_COLUMNS] if record else ()
    named = (at for at, cell in enumerate(cells) if heading.fullmatch(squeezed(cell).strip("*")))
    return next(named, None)


def _is_numbered(record: Record) -> bool:
    return any(SPAN_ALONE.fullmatch(squeezed(cell)) for cell in record.cells[:MOST_COLUMNS])


def _header(records: Sequence[Record]) -> Record | None:
    for record in records:
        if len(record.cells) > 1 and _is_numbered(record):
            break
        headings = (ROLL_HEADING, WEIGHT_HEADING)
        if len(record.cells) > 1 and any(_headed(record, each) is not None for each in headings):
            return record
    return None


def _layout(text: str, mark: str) -> Layout | None:
    records = records_in(text, mark)
    header = _header(records)
    below = [record for record in records if not header or record.line > header.line]
    body = [record for record in below if len(record.cells) > 1]
    roll = _headed(header, ROLL_HEADING)
    if roll is not None:
        with_digits = sum(any(map(str.isdigit, _cell(record, roll))) for record in body)
        if with_digits * 2 > len(body) or all(map(_is_numbered, below)):
            return Layout(mark, records, header, roll, _headed(header, TO_HEADING))
    weight = _headed(header, WEIGHT_HEADING)
    roll = _unnamed_roll(records, body, mark)
    if weight is not None and roll in (None, weight) and any(map(_is_numbered, body)):
        return Layout(mark, records, header, weight, is_weighted=True)
    if roll is None:
        return None
    return Layout(mark, records, header, roll, 1 if not roll and _is_from_and_to(body) else None)


def _unnamed_roll(records: Sequence[Record], body: Sequence[Record], mark: str) -> int | None:
    """Prose has commas and numbers too, so most lines with the mark have to agree."""
    if mark == "," and all(THOUSANDS.match(r.cells[1]) for r in body if _is_numbered(r)):
        return None
    first = _count(body, 0)
    if first * 2 > len(body) and (mark == "\t" or first > 1 or len(records) == 1):
        return int(_follows_an_index(body))
    if first and first * 2 == len(body) and mark == "\t":
        return 0
    if all(_whole(record).span for record in body):
        return None
    for column in range(1, min(MOST_COLUMNS, max((len(r.cells) for r in body), default=0))):
        spans = [span for r in body if (span := SPAN_ALONE.fullmatch(_cell(r, column)))]
        if len(spans) * 2 > len(records) and (any(s["high"] for s in spans) or _count_up(spans)):
            return column if len(spans) > 1 else None
    return None


def _count_up(spans: Sequence[re.Match[str]]) -> bool:
    return [int(span["low"]) for span in spans] == list(range(1, len(spans) + 1))


def _follows_an_index(body: Sequence[Record]) -> bool:
    """Whether the rolls stand between a row's index and its text."""
    rows = [record for record in body if _count([record], 0)]
    spans = [s for r in rows if r.cells[2:] and (s := SPAN_ALONE.fullmatch(_cell(r, 1)))]
    is_headed = bool(INDEX_HEADING.fullmatch(_cell(body[0], 0)))
    return len(spans) == len(rows) and (
        are_a_tables_ranges(spans) or (is_headed and _count_up(spans))
    )


def _is_from_and_to(body: Sequence[Record]) -> bool:
    """Unless the first column is whole as it stands, and the second is just some number."""
    ends = [(_cell(r, 0), _cell(r, 1) or _cell(r, 0), r) for r in body if _count([r], 0)]
    if not all(
        len(r.cells) > 2 and re.fullmatch("[0-9]{1,4}-[0-9]{1,4}", f"{low}-{high}")
        for low, high, r in ends
    ):
        return False
    pairs = [(int(low), int(high)) for low, high, _ in ends]
    steps = list(pairwise(pairs))
    chained = sum(high + 1 == low for (_, high), (low, _) in steps)
    return bool(steps) and chained >= sum(low + 1 == after for (low, _), (after, _) in steps)


def _whole(record: Record, joiner: str = BETWEEN_COLUMNS) -> Line:
    typed = squeezed(joiner.join(cell for cell in record.cells if cell.strip()))
    return Line.read(record.line, typed, record.after_gap)


def _headings(layout: Layout) -> Record | None:
    """A header that does not name its rolls is the line above the first row, if it is as wide."""
    if layout.header:
        return _as_headings(layout.header)
    first = next((at for at, record in enumerate(layout.records) if _span(record, layout)), 0)
    above, rows = layout.records[first - 1], layout.records[first:]
    is_as_wide = len(above.cells) == max(len(row.cells) for row in rows)
    return _as_headings(above) if first and is_as_wide else None


def _as_headings(header: Record) -> Record:
    """Every row repeats them, so they are kept short."""
    names = (squeezed(cell).strip("*: ") for cell in header.cells[:MOST_COLUMNS])
    return header._replace(cells=tuple(shortened(name) for name in names))


def _lines(layout: Layout, headings: Record | None) -> list[Line]:
    header, lines = layout.header, []
    has_begun = False
    for record in layout.records:
        if header and record.line <= header.line:
            lines.append(_title(record))
        elif span := _span(record, layout):
            has_begun = True
            lines.append(_whole(record)._replace(span=span, text=_text(record, layout, headings)))
        elif not (header and record.cells == header.cells):
            lines.append(_stray(record, layout, among_rows=has_begun or bool(header)))
    return lines


def _title(record: Record) -> Line:
    line = _whole(record)
    return line._replace(span=None, text=line.typed)


def _span(record: Record, layout: Layout) -> re.Match[str] | None:
    low, high = (SPAN_ALONE.fullmatch(_cell(record, at)) for at in (layout.roll, layout.to))
    if low and _cell(record, layout.to):
        return high and SPAN_ALONE.fullmatch(f"{low['low']}-{high['low']}")
    return low


def _text(record: Record, layout: Layout, headings: Record | None) -> str:
    cells, names = _beside_the_roll(record, layout), _beside_the_roll(headings, layout)
    is_counted = _starts_with_its_index(record, layout.header)
    if is_indexed := layout.roll == 1 and is_counted and len(cells) > 1:
        cells, names = cells[1:], names[1:]
    if layout.mark in ",;":
        # In a line typed by hand, the mark may be the text's own punctuation.
        if layout.header:
            width = len(layout.header.cells) - 1 - (layout.to is not None) - is_indexed
        else:
            prose = (at for at, cell in enumerate(cells) if at and MID_SENTENCE.match(cell))
            width = next(prose, len(cells))
        last = max(0, width - 1)
        cells = [*cells[:last], layout.mark.join(cells[last:])]
    if cells and names and any(map(str.isalpha, cells[0])):
        # Words in the first column are the result itself, and need no heading.
        names[0] = ""
    named = zip_longest(map(squeezed, cells), names if names[1:] else (), fillvalue="")
    return BETWEEN_COLUMNS.join(f"{name}: {cell}" if name else cell for cell, name in named if cell)


def _starts_with_its_index(record: Record, header: Record | None) -> bool:
    heading = _cell(header, 0) if header else ""
    return heading == "#" or bool(INDEX_HEADING.fullmatch(heading) and _cell(record, 0).isdigit())


def _beside_the_roll(record: Record | None, layout: Layout) -> list[str]:
    cells = record.cells if record else ()
    return [cell for at, cell in enumerate(cells) if at not in (layout.roll, layout.to)]


def _stray(record: Record, layout: Layout, *, among_rows: bool) -> Line:
    """A title, a wrapped line, or a row typed without the mark."""
    line = _whole(record, layout.mark if layout.mark in ",;" else BETWEEN_COLUMNS)
    cell = _cell(record, layout.roll)
    if layout.to is not None and SPAN_ALONE.fullmatch(cell):
        cell = _cell(record, layout.to)
    elif not layout.roll and line.span:
        return line
    refuse_a_date(record.line, cell)
    is_wrapped = not layout.roll and (len(record.cells) == 1 or (layout.mark == "\t" and not cell))
    if is_wrapped or not among_rows:
        return _title(record) if layout.roll else line
    found = f"has {quoted(cell)} in place of" if cell else "lacks"
    raise refusal(f"Line {record.line} {found} a number or a range, such as 4 or 1-3.")
