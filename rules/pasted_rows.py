"""Telling titles from rows, and numbered rows from a plain list. What is unclear is refused."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from rules.fields import UNPRINTABLE, piles_up_accents
from rules.pasted_columns import lines_in
from rules.pasted_lines import SPAN, Line, are_a_tables_ranges, quoted, refusal, refuse_a_date
from rules.problems import Invalid

DICE = r"[0-9]{0,2}d(?:[0-9]{1,4}\b|%)(?:[-+][0-9]{1,3}\b)?"
HEADING_DICE = re.compile(rf"\b{DICE}", re.IGNORECASE)
COLUMN = r"(?:results?|roll|name|effects?|description)"
HEADING = re.compile(
    rf"#+ .*|.*:|.*\((?![0-9]){DICE}\)|(?:roll )?(?![0-9]){DICE}.*"
    rf"|(?:(?:roll )?{DICE}|{COLUMN})(?:(?: · |[,;] ?| ){COLUMN})*",
    re.IGNORECASE,
)
BULLET = re.compile(r"^[-*•·–—] ")
SPAN_WITHIN = re.compile(rf"(?<= ){SPAN}[.):]? ")
SPAN_AT_THE_END = re.compile(rf"(?<= ){SPAN}[)\]]?$")
BOUND = re.compile(r"[≤≥<>]=? ?[0-9]")
UNREAD_SPAN = re.compile(r"[0-9]{1,3}[-–/&][0-9]")
SPACED_DASHES = (" - ", " – ", " — ")
INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u00ad"))

DASH_HINT = "If the numbers are part of the text, start each line with a dash."


class Pasted(NamedTuple):
    rows: list[Line]
    """Either all of them have a span, or none has."""
    dice: str
    """As given, or as a heading names them; or blank."""


def rows_in(text: str, dice: str, *, with_headings: bool) -> Pasted:
    lines = _unbulleted(lines_in(_cleaned(text), with_headings=with_headings))
    for line in lines:
        if not line.span:
            refuse_a_date(line.number, line.typed)
            if BOUND.match(line.typed):
                raise _doubt(line, "needs its range written out, such as 1-3 or 12+.")
    is_numbered = _is_numbered(lines)
    start = _first_numbered(lines) if is_numbered else _first_plain(lines)
    titles = [line.typed for line in lines[:start]]
    named = [found for title in titles for found in HEADING_DICE.findall(title)]
    dice = dice or (named[-1] if named else "")
    if is_numbered:
        rows = _numbered(lines[start:], set(titles))
        if not dice:
            _refuse_counts(lines)
            _refuse_rows_side_by_side(rows)
        return Pasted(rows, dice)
    if not lines[start:]:
        raise refusal("Paste or type at least one row.")
    if not dice and not BULLET.match(lines[start].typed):
        _refuse_a_table_in_disguise(lines[start:])
    return Pasted(
        [n._replace(span=None, text=BULLET.sub("", n.typed)) for n in lines[start:]], dice
    )


def _doubt(line: Line, detail: str) -> Invalid:
    return refusal(f"Line {line.number}, {quoted(line.typed)}, {detail}")


def _cleaned(text: str) -> str:
    lines = text.translate(INVISIBLE).splitlines()
    for number, line in enumerate(lines, 1):
        if found := UNPRINTABLE.search(line):
            raise refusal(f"Line {number} holds a control character (U+{ord(found[0]):04X}).")
        if piles_up_accents(line):
            raise refusal(f"Line {number} has too many accents on one letter.")
    return unicodedata.normalize("NFC", "\n".join(lines))


def _follow_on(lines: Sequence[Line]) -> list[bool]:
    return [one.high + 1 == other.low for one, other in pairwise(n for n in lines if n.span)]


def _unbulleted(lines: list[Line]) -> list[Line]:
    """A dash keeps a number as text, unless the bullets hold ranges that follow each other."""
    if any(line.span for line in lines):
        return lines
    bare = [Line.read(n.number, BULLET.sub("", n.typed), n.after_gap) for n in lines]
    return bare if are_a_tables_ranges([line.span for line in bare if line.span]) else lines


def _is_numbered(lines: Sequence[Line]) -> bool:
    """A plain line may start with a number too: "3 ghouls"."""
    numbered, steps = [line for line in lines if line.span], _follow_on(lines)
    return (
        len(numbered) * 2 > len(lines)
        or (len(numbered) > 1 and numbered[0].is_ranged and numbered[0].low <= 1)
        or any(
            HEADING.fullmatch(a.typed) and b.is_ranged and b.low <= 1 for a, b in pairwise(lines)
        )
        or any(line.mark is None for line in numbered)
        or (any(steps[:1]) and (numbered[0].low <= 1 or numbered[0].is_ranged))
        or sum(steps) > max(1, len(steps) / 2)
    )


def _first_numbered(lines: Sequence[Line]) -> int:
    """A title can start with a number too: "100 omens"."""
    numbered = [at for at, line in enumerate(lines) if line.span]
    first, rest = lines[numbered[0]], [lines[at] for at in numbered[1:]]
    rises = len(rest) > 1 and all(_follow_on(rest[:-1])) and rest[0].low < rest[-1].low
    if not rises or first.is_ranged or first.low < rest[-1].high:
        return numbered[0]
    if any(HEADING.fullmatch(line.typed) for line in lines[numbered[0] + 1 : numbered[1]]):
        return numbered[1]
    raise _doubt(first, "may be a title or a row. Remove it, or move it to its place.")


def _first_plain(lines: Sequence[Line]) -> int:
    bulleted = [bool(BULLET.match(line.typed)) for line in lines]
    start = bulleted.index(True) if any(bulleted[:2]) else len(lines)
    if len(lines) - start > 1 and all(bulleted[start:]):
        return start
    headings = [at for at, line in enumerate(lines[:3]) if HEADING.fullmatch(line.typed)]
    if headings and (headings[0] == 0 or lines[1].after_gap):
        return next(at for at in range(headings[0], 4) if at not in headings)
    if len(lines) > 2 and lines[1].after_gap and not any(line.after_gap for line in lines[2:]):
        raise _doubt(lines[0], "may be a title or a row. Remove it, or the blank line under it.")
    return 0


def _numbered(lines: Sequence[Line], titles: set[str]) -> list[Line]:
    """A line with no number carries on the one before, as when a book's column wraps."""
    parts: list[list[Line]] = []
    for line in _without_false_ranges(lines):
        if line.span:
            parts.append([line])
        elif line.typed in titles:
            continue  # A book repeats its header in each column.
        elif line.after_gap and (parts[-1][0].text or parts[-1][1:]):
            raise _doubt(line, "has no number. Number it, join it to the row above, or remove it.")
        else:
            parts[-1].append(line)
    return [p[0]._replace(text=" ".join(line.text for line in p).strip()) for p in parts]


def _without_false_ranges(lines: Sequence[Line]) -> list[Line]:
    """Among rows like "5 - Fog", the row "6 - 8 rats" is not a range."""

    def is_doubtful(line: Line) -> bool:
        return bool(line.span and line.span["to"] in SPACED_DASHES and line.mark == " ")

    sure = [line for line in lines if line.span and not is_doubtful(line)]
    if not sure or any(line.mark not in SPACED_DASHES for line in sure):
        return list(lines)
    return [
        Line.read(line.number, line.typed.replace(line.span["to"], ": ", 1))
        if line.span and is_doubtful(line)
        else line
        for line in lines
    ]


def _refuse_counts(lines: Sequence[Line]) -> None:
    """As in "1 ghoul", "2 rats", "Fog"."""
    if all(line.mark == " " and line.text[:1].islower() for line in lines if line.span):
        for line in lines:
            if not line.span and line.text[:1].isupper() and not HEADING.fullmatch(line.typed):
                raise _doubt(line, f"has no number. If it is no row, give the dice. {DASH_HINT}")


def _refuse_a_table_in_disguise(lines: Sequence[Line]) -> None:
    """Read as a plain list, these would get the wrong odds."""
    if re.search(rf"\b1?d{len(lines) - 1}\b", lines[0].typed, re.IGNORECASE):
        raise _doubt(lines[0], "may be a title or a row. Remove it, or give the dice.")
    unread = [line for line in lines if UNREAD_SPAN.match(line.typed)]
    last = [span for line in lines if (span := SPAN_AT_THE_END.search(line.typed))]
    if len(unread) * 2 > len(lines) or (len(last) * 2 > len(lines) and are_a_tables_ranges(last)):
        example = (unread or lines)[-1]
        raise _doubt(example, f"should be a range like 1-3, a space, then the text. {DASH_HINT}")


def _refuse_rows_side_by_side(rows: Sequence[Line]) -> None:
    """As when a book prints a table in two halves, or the line breaks were lost."""
    first = wanted = max(row.high for row in rows) + 1
    holding = 0
    for row in rows:
        for found in SPAN_WITHIN.finditer(row.text):
            if int(found["low"]) == wanted:
                wanted, holding = int(found["high"] or wanted) + 1, holding + 1
                break
    if holding >= len(rows) - (len(rows) > 2):
        raise refusal(
            f"Line {rows[0].number} seems to hold row {first} as well. "
            "Put each row on a line of its own or, if it is only text, give the dice."
        )
