"""Rolls that not everyone sees."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from pydantic import Field, ValidationInfo, field_validator

from rules.inputs import Input
from rules.outcomes import Outcome, SheetT, to_gm, to_table
from rules.problems import Forbidden, Invalid

Secrecy = Literal["open", "private", "blind", "secret"]


class Concealable(Input):
    secrecy: Secrecy = Field(
        "open",
        title="Who sees it",
        description="Private: the player and the GM. Blind: the GM alone, until revealed. "
        "Secret: as blind, and the player never knows that it was made.",
    )

    @field_validator("secrecy")
    @classmethod
    def _is_allowed(cls, secrecy: Secrecy, info: ValidationInfo) -> Secrecy:
        if secrecy == "secret" and info.context and not info.context.scene.by_gm:
            raise Forbidden("Only a GM can roll in secret.")
        return secrecy


def conceal(
    outcome: Outcome[SheetT], meanwhile: SheetT, what: str, secrecy: Secrecy, *, by_gm: bool
) -> Outcome[SheetT]:
    """A blind or secret roll leaves the sheet as `meanwhile`, so that it gives nothing away."""
    if secrecy == "open":
        return outcome
    if secrecy == "private":
        lines = (
            replace(line, audience="owner") if line.audience == "table" else line
            for line in outcome.lines
        )
        return Outcome(outcome.sheet, *lines, flags=outcome.flags)
    if not by_gm and "typed_dice" in outcome.flags:
        raise Invalid.field("dice", "You would see real dice, so a blind roll is made for you.")
    notice: Sequence[str] = [f"{meanwhile.name} rolls {what} blind."] if secrecy == "blind" else []
    return Outcome(
        meanwhile,
        *map(to_table, notice),
        *(to_gm(line.text, **line.result) for line in outcome.lines),
        flags=outcome.flags,
        withheld=outcome,
    )
