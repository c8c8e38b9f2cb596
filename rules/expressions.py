"""Dice as people type them: `2d6+3`, `4d6kh3`, `(1d4+1)×2 kick the door`."""

import math
import re
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from lark import Lark, Token, Tree, UnexpectedInput

from rules.dice import Dice

MAX_LENGTH = 200
MAX_DICE = 100
MAX_SIDES = 1000
MAX_TOTAL = 1_000_000_000

DICE = r"([0-9]+)?\s*d\s*([0-9]+|%)(?:\s*k([hl])(?:([0-9]+)|(?![^\W\d_])))?"

# A word that looks like more dice or like an operator is never taken as the start of a label.
NOT_A_LABEL = r"[dx]$|d\s*[0-9%]|[a-z][a-z]?[0-9<>=]|(?:plus|minus|times)\s+d?[0-9]"

GRAMMAR = rf"""
    start: sum LABEL?
    ?sum: product ((PLUS | MINUS) product)*
    ?product: signed (TIMES signed)*
    ?signed: (PLUS | MINUS)* atom
    ?atom: DICE | NUMBER | "(" sum ")" -> group
    DICE.2: /{DICE}/i
    NUMBER: /[0-9]+/
    PLUS: "+"
    MINUS: /[-−–]/
    TIMES.2: /[*×]|x(?=(?:\s[-−–+])?\s*(?:[0-9(]|d\s*[0-9%]))/i
    LABEL: /#.*/ | /(?<=\s)(?!{NOT_A_LABEL})[^\W\d_].*/i
    %ignore " "
"""


class BadExpression(ValueError):
    """Its message names the cause."""


class Rolled(NamedTuple):
    total: int
    faces: list[int]
    shown: str
    """The expression with each group's faces in its place; dropped faces are in brackets."""


class Group(NamedTuple):
    number: int
    sides: int
    keep: str
    kept: int

    def __str__(self) -> str:
        return f"{self.number}d{self.sides}" + (f"k{self.keep}{self.kept}" if self.keep else "")


@dataclass(frozen=True)
class Expression:
    tree: Tree[Token] | Token
    label: str

    def __str__(self) -> str:
        return _written(self.tree, {})

    @property
    def groups(self) -> list[Group]:
        return [_group(token) for token in _dice_in(self.tree)]

    @property
    def bounds(self) -> tuple[int, int]:
        return _bounds(self.tree, {})

    def roll(self, dice: Dice) -> Rolled:
        faces: list[int] = []
        totals, shown = {}, {}
        for token in _dice_in(self.tree):
            group = _group(token)
            thrown = [dice.roll(group.sides) for _ in range(group.number)]
            ranked = sorted(range(group.number), key=thrown.__getitem__, reverse=group.keep == "h")
            kept = ranked[: group.kept]
            faces += thrown
            totals[id(token)] = sum(thrown[at] for at in kept)
            each = (str(face) if at in kept else f"({face})" for at, face in enumerate(thrown))
            shown[id(token)] = f"[{', '.join(each)}]"
        return Rolled(_bounds(self.tree, totals)[0], faces, _written(self.tree, shown))


def parse(typed: str) -> Expression:
    if len(typed) > MAX_LENGTH:
        raise BadExpression(f"A roll can be at most {MAX_LENGTH} characters long.")
    text = " ".join(typed.split())
    try:
        tree, *label = _parser().parse(text).children
    except UnexpectedInput as error:
        raise BadExpression(_cause(text, error)) from None
    expression = Expression(tree, "".join(map(str, label)).removeprefix("#").strip())
    if sum(group.number for group in expression.groups) > MAX_DICE:
        raise BadExpression(f"Roll at most {MAX_DICE} dice at once.")
    if max(map(abs, expression.bounds)) > MAX_TOTAL:
        raise BadExpression(f"That could come to more than {MAX_TOTAL:,}.")
    return expression


@cache
def _parser() -> Lark:
    return Lark(GRAMMAR, parser="lalr")


def _cause(text: str, error: UnexpectedInput) -> str:
    ended = getattr(getattr(error, "token", None), "type", "") == "$END"
    rest = "" if ended else text[error.pos_in_stream :].strip()
    causes = {
        r"$": "It ends too soon",
        r"/": "There is no division, and a pair such as 0/1d6 is two rolls",
        r"!": "Dice do not explode here",
        r"d(?!\s*[0-9%])(\W|$)": "Say how many sides the dice have",
        r"[0-9(]|d\s*[0-9%]": f"Put +, − or × before “{rest}”",
    }
    found = (cause for start, cause in causes.items() if re.match(start, rest, re.IGNORECASE))
    return f"{next(found, f'“{rest}” is not understood')}. Write dice like 2d6+3 or 4d6kh3."


def _group(token: Token) -> Group:
    [(count, faces, keep, kept)] = re.findall(DICE, token.lower())
    number, sides = int(count or 1), 100 if faces == "%" else int(faces)
    group = Group(number, sides, keep, int(kept or 1) if keep else number)
    if not 1 <= sides <= MAX_SIDES:
        raise BadExpression(f"A die has 1 to {MAX_SIDES:,} sides, not {sides}.")
    if not number:
        raise BadExpression(f"{group} rolls no dice.")
    if not 1 <= group.kept <= number:
        raise BadExpression(f"{group} cannot keep {group.kept} of {number}.")
    return group


def _dice_in(node: Tree[Token] | Token) -> list[Token]:
    if isinstance(node, Token):
        return [node] if node.type == "DICE" else []
    return [token for child in node.children for token in _dice_in(child)]


def _written(node: Tree[Token] | Token, shown: dict[int, str]) -> str:
    if isinstance(node, Tree):
        parts = [_written(child, shown) for child in node.children]
        return f"({parts[0]})" if node.data == "group" else " "[node.data == "signed" :].join(parts)
    if node.type == "DICE":
        return shown.get(id(node)) or str(_group(node))
    return {"MINUS": "-", "TIMES": "*"}.get(node.type, str(node))


def _bounds(node: Tree[Token] | Token, rolled: dict[int, int]) -> tuple[int, int]:
    """The least and the most that it can come to. Once every group is rolled, they are equal."""
    if isinstance(node, Token):
        if node.type == "NUMBER" or id(node) in rolled:
            value = rolled[id(node)] if id(node) in rolled else int(node)
            return value, value
        group = _group(node)
        return group.kept, group.kept * group.sides
    low = high = 1 if node.data == "product" else 0
    sign = 1
    for child in node.children:
        if isinstance(child, Token) and child.type in ("PLUS", "MINUS", "TIMES"):
            sign *= -1 if child.type == "MINUS" else 1
            continue
        combine = math.prod if node.data == "product" else sum
        ends = [combine((old, sign * new)) for new in _bounds(child, rolled) for old in (low, high)]
        low, high, sign = min(ends), max(ends), 1
    return low, high
