"""Splitting text into cells, as spreadsheets and Markdown write them.

The csv module is no use here: it would take a book's quotation marks for a spreadsheet's, and
after an unclosed one it would swallow the rows that follow.
"""

import re
from functools import cache
from typing import NamedTuple

MARKS = "\t|;,"
# Code fences, Markdown's rules, Excel's hint, and a spreadsheet's empty rows.
FURNITURE = re.compile(r"```\w*|[ |:=_+-]+|sep=.?")
EMPTY = re.compile(r'[\s,;"]*')


class Record(NamedTuple):
    line: int
    cells: tuple[str, ...]
    """With their padding, but without empty ones at the end."""
    after_gap: bool


def records_in(text: str, mark: str) -> list[Record]:
    records: list[Record] = []
    cells: list[str] = []
    line, start, after_gap = 1, 0, False
    for found in _cell(mark).finditer(text + "\n"):
        quoted = found["quoted"]
        cells.append(found["bare"] if quoted is None else quoted.replace('""', '"'))
        if found["end"] == mark:
            continue
        typed = text[start : found.end()]
        if EMPTY.fullmatch(typed):
            after_gap = bool(records)
        elif not FURNITURE.fullmatch(typed.strip()) and any(map(str.strip, cells)):
            records.append(Record(line, _trimmed(cells, mark), after_gap))
            after_gap = False
        line, start, cells = line + typed.count("\n"), found.end(), []
    return records


@cache
def _cell(mark: str) -> re.Pattern[str]:
    # A quotation that would run on into the next row was never a spreadsheet's.
    quoted = rf'(?:[^"\n]|""|\n(?![0-9][-–0-9]*+[{mark}]))*+'
    bare = rf"(?:\\\||[^{mark}\n])*+" if mark == "|" else rf"[^{mark}\n]*+"
    return re.compile(rf'(?: *+"(?P<quoted>{quoted})" *+|(?P<bare>{bare}))(?P<end>[{mark}\n])')


def _trimmed(cells: list[str], mark: str) -> tuple[str, ...]:
    while not cells[-1].strip():
        cells.pop()
    if mark == "|":
        return tuple(cell.replace(r"\|", "|") for cell in cells[not cells[0].strip() :])
    return tuple(cells)


def as_cell(text: str) -> str:
    """One line of text, such that a tab-separated reading gives it back."""
    return '"{}"'.format(text.replace('"', '""')) if text.startswith('"') else text
