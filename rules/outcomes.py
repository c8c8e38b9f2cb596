"""What a rule gives back: the new sheet, and what each audience is told."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypeVar

from rules.sheets import Sheet

Audience = Literal["table", "owner", "gm"]
Flag = Literal["typed_dice", "modifier", "practice"]

SheetT = TypeVar("SheetT", bound=Sheet)


@dataclass(frozen=True)
class Line:
    """A sentence and its data. A reader's first line is the entry's text, and the rest its notes.

    `numberless` marks what an onlooker would see for themselves. Only such lines reach the
    table when they are about an NPC, whose numbers are the GM's alone.
    """

    audience: Audience
    text: str
    result: Mapping[str, Any] = field(default_factory=dict)
    numberless: bool = False


def in_plain_sight(text: str, /, **result: Any) -> Line:
    return Line("table", text, result, numberless=True)


def to_table(text: str, /, **result: Any) -> Line:
    return Line("table", text, result)


def to_owner(text: str, /, **result: Any) -> Line:
    return Line("owner", text, result)


def to_gm(text: str, /, **result: Any) -> Line:
    return Line("gm", text, result)


@dataclass(frozen=True, init=False)
class Outcome(Generic[SheetT]):
    sheet: SheetT
    lines: tuple[Line, ...]
    flags: tuple[Flag, ...]
    others: Mapping[str, "Outcome[SheetT]"]
    """What the same deed does to other characters, by id."""
    withheld: "Outcome[SheetT] | None"
    """What is to happen, and be told, once the GM reveals it."""

    def __init__(
        self,
        sheet: SheetT,
        *lines: Line,
        flags: tuple[Flag, ...] = (),
        others: Mapping[str, "Outcome[SheetT]"] = {},
        withheld: "Outcome[SheetT] | None" = None,
    ) -> None:
        vars(self).update(sheet=sheet, lines=lines, flags=flags, others=others, withheld=withheld)

    def then(self, step: Callable[[SheetT], "Outcome[SheetT]"]) -> "Outcome[SheetT]":
        """This outcome, followed by what `step` makes of its sheet."""
        later = step(self.sheet)
        return Outcome(
            later.sheet,
            *self.lines,
            *later.lines,
            flags=self.flags + later.flags,
            others={**self.others, **later.others},
            withheld=self.withheld or later.withheld,
        )

    def telling(self, *lines: Line) -> "Outcome[SheetT]":
        return self.then(lambda sheet: Outcome(sheet, *lines))

    @property
    def result(self) -> dict[str, Any]:
        """As the GM reads it."""
        return {key: value for line in self.lines for key, value in line.result.items()}
