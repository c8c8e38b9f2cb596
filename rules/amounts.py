"""An amount of harm or healing: a number, or dice to roll for one."""

from typing import Annotated, NamedTuple

from pydantic import PlainValidator, WithJsonSchema
from pydantic_core import PydanticCustomError, PydanticKnownError

from rules.dice import Dice
from rules.expressions import MAX_LENGTH, BadExpression, parse
from rules.fields import MAX_AMOUNT, complaint, printable


class Drawn(NamedTuple):
    number: int
    aside: str
    """How the dice fell, to follow the number in a sentence; blank for a plain number."""


def draw(amount: int | str, dice: Dice) -> Drawn:
    if isinstance(amount, int):
        return Drawn(amount, "")
    rolled = parse(amount).roll(dice)
    return Drawn(max(0, rolled.total), f" ({amount}: {rolled.shown})")


def _checked(given: object, least: int) -> int | str:
    if isinstance(given, str):
        try:
            expression = parse(printable(given) or "0")
            # What is kept is the echo, which can be longer than what was typed.
            parse(str(expression))
        except BadExpression as error:
            raise complaint(str(error)) from None
        if expression.label:
            raise complaint(f"Give only a number or dice, without “{expression.label}”.")
        most = _checked(expression.bounds[1], least)
        return str(expression) if expression.groups else most
    if type(given) is not int:
        raise PydanticCustomError("amount", "must be a whole number, or dice such as 2d6")
    if given < least:
        raise PydanticKnownError("greater_than_equal", {"ge": least})
    if given > MAX_AMOUNT:
        raise PydanticKnownError("less_than_equal", {"le": MAX_AMOUNT})
    return given


def _schema(least: int) -> WithJsonSchema:
    number = {"type": "integer", "minimum": least, "maximum": MAX_AMOUNT}
    dice = {
        "type": "string",
        "minLength": least,
        "maxLength": MAX_LENGTH,
        "description": f"Dice, whose highest total is from {least} to {MAX_AMOUNT:,}.",
        "examples": ["2d6+1"],
    }
    return WithJsonSchema({"anyOf": [number, dice]})


Amount = Annotated[int | str, PlainValidator(lambda given: _checked(given, 1)), _schema(1)]
AmountOrNone = Annotated[int | str, PlainValidator(lambda given: _checked(given, 0)), _schema(0)]

NUMBER_OR_DICE = "A number, or dice such as 2d6."
