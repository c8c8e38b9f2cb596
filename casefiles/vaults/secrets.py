"""Telling apart a note's open prose, its code, and what its writer kept from view."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby, takewhile
from typing import NamedTuple

from markdown_it import MarkdownIt

from casefiles.text.limits import bounded_parser
from casefiles.text.redaction import defused

SECRET_CALLOUT = re.compile(r"[\s>*+.)0-9-]*\[! ?(?:secret|gm|dm|keeper)", re.IGNORECASE)
CODE_OR_COMMENT = re.compile(r"(?<![`\\])(`{1,9})(?!`).{1,2000}?(?<!`)\1(?!`)|%%|<!--|-->")
CLOSERS = {"%%": "%%", "<!--": "-->"}
QUERY_LANGUAGES = ("dataview", "dataviewjs")
INLINE_QUERY = re.compile(r"`+\$?= ?[^=`]")


class Piece(NamedTuple):
    text: str
    is_hidden: bool
    is_code: bool = False
    in_table: bool = False
    is_query: bool = False


@cache
def _blocks() -> MarkdownIt:
    return bounded_parser().disable("inline")


def pieces_of(note: str) -> Iterator[Piece]:
    """An unclosed comment runs to the end. Comments mean nothing inside code.

    A Dataview query is hidden, since it names notes and tags and Obsidian shows only its results.
    The last piece is a newline, which is hidden only if a comment is still open.
    """
    lines = note.split("\n")
    code, tables, secret, queries = _line_kinds(note, lines)
    secret |= queries
    closer = ""
    for number, line in enumerate(lines):
        in_callout, in_table = number in secret, number in tables
        if in_callout and number - 1 not in secret:
            yield Piece("\n", True)
        at = 0
        for found in () if number in code else CODE_OR_COMMENT.finditer(line):
            yield Piece(line[at : found.start()], in_callout or bool(closer), in_table=in_table)
            at = found.end()
            if found[0] == closer or (not closer and found[0] in CLOSERS):
                closer = "" if closer else CLOSERS[found[0]]
            else:
                is_query = bool(INLINE_QUERY.match(found[0]))
                is_hidden = in_callout or bool(closer) or is_query
                yield Piece(found[0], is_hidden, is_code=True, is_query=is_query)
        is_hidden = in_callout or bool(closer)
        yield Piece(line[at:], is_hidden, number in code, in_table, number in queries)
        if in_callout:
            yield Piece("\n", True)
        if not in_callout or number + 1 not in secret:
            yield Piece("\n", bool(closer))


def _line_kinds(note: str, lines: list[str]) -> tuple[set[int], set[int], set[int], set[int]]:
    """The lines of fenced code, tables, secret callouts and queries. It mends `lines` in tables."""
    queries: set[int] = set()
    code: set[int] = set()
    tables: set[int] = set()
    quote_ends: dict[int, int] = {}
    for block in _blocks().parse(note):
        spanned = range(*block.map) if block.map else range(0)
        if block.type == "fence":
            code.update(spanned)
            queries.update(spanned if block.info.strip().lower() in QUERY_LANGUAGES else ())
        elif block.type == "blockquote_open":
            quote_ends.update(dict.fromkeys(spanned, spanned.stop))
        elif block.type == "table_open":
            tables.update(spanned)
            _space_empty_cells(lines, spanned)
    secret: set[int] = set()
    for number, line in enumerate(lines):
        if number not in code and number not in secret and SECRET_CALLOUT.match(line):
            # One that is indented too far to be a quote is still meant as a secret.
            paragraph = takewhile(lambda at: lines[at].strip(), range(number, len(lines)))
            secret.update(range(number, quote_ends[number]) if number in quote_ends else paragraph)
    return code, tables, secret, queries


def _space_empty_cells(lines: list[str], table: range) -> None:
    """In a row with no more pipes than it has columns for, `||` is an empty cell, not a bar."""
    pipes = len(re.findall("-+", lines[table.start + 1])) + 1
    for number in table:
        if len(re.findall(r"(?<!\\)\|", lines[number])) <= pipes:
            lines[number] = re.sub(r"\|(?=\|)", "| ", lines[number])


def joined(pieces: Iterable[Piece]) -> str:
    """As a case file's source, in which all that was hidden is a comment."""
    runs = []
    for is_hidden, run in groupby((p for p in pieces if p.text), lambda piece: piece.is_hidden):
        text = "".join(defused(piece.text) if piece.is_code else piece.text for piece in run)
        # A stray percent sign must not join up with another, or with a marker.
        text = re.sub(r"%(?=%)", r"%\\", text) + " " * text.endswith("%")
        runs.append(f"%%{text}%%" if is_hidden else text)
    return "".join(runs).strip()
