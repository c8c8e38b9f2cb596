"""Field types shared by everything that people type or send."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import Annotated, Any

from pydantic import AfterValidator, Field, GetCoreSchemaHandler, GetJsonSchemaHandler
from pydantic.json_schema import JsonSchemaValue
from pydantic_core import PydanticCustomError, core_schema

from rules.phrases import MINUTES_A_DAY, listed

MAX_MINUTES = 100 * 365 * MINUTES_A_DAY
MAX_XP = 100_000
MAX_AMOUNT = 10_000
MOST_ACCENTS = 30

# Control characters, and the overrides that would reverse the text around a name.
UNPRINTABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def complaint(detail: str) -> PydanticCustomError:
    """A validation error whose message is already a whole sentence."""
    return PydanticCustomError("sentence", "{detail}", {"detail": detail})


def piles_up_accents(text: str) -> bool:
    """Normalising a run of them takes time by the square of its length."""
    runs = () if text.isascii() else groupby(text, lambda c: unicodedata.category(c)[0] == "M")
    return any(are_accents and len(list(run)) > MOST_ACCENTS for are_accents, run in runs)


def printable(text: str) -> str:
    if UNPRINTABLE.search(text):
        raise PydanticCustomError("unprintable", "cannot hold control characters")
    if piles_up_accents(text):
        raise PydanticCustomError("unprintable", "has too many accents on one letter")
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n").strip()


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def not_blank(text: str) -> str:
    if all(unicodedata.category(letter)[0] in "CZ" for letter in text):
        raise PydanticCustomError("blank", "cannot be blank")
    return text


def key_of(name: str) -> str:
    """The one spelling of a name: "Big Guns", "big-guns" and "big_guns" are the same skill."""
    return re.sub(r"[\W_]+", "_", unicodedata.normalize("NFKC", name).casefold()).strip("_")


class Multiline:
    """Marks text that a form should offer several lines for."""


@dataclass(frozen=True, eq=False)
class Explained:
    """Says what each of a field's values does, for forms and for the rules pages."""

    choices: Mapping[Any, str]


_SAID_NOT_BLANK = Field(json_schema_extra={"minLength": 1})

Title = Annotated[str, Field(max_length=80), AfterValidator(one_line)]
Name = Annotated[Title, AfterValidator(not_blank), _SAID_NOT_BLANK]
Remark = Annotated[str, Field(max_length=500), AfterValidator(one_line)]
Reason = Annotated[Remark, AfterValidator(not_blank), _SAID_NOT_BLANK]
Prose = Annotated[str, Field(max_length=20_000), AfterValidator(printable), Multiline]
Points = Annotated[int, Field(ge=0, le=MAX_AMOUNT)]
Xp = Annotated[int, Field(ge=0, le=MAX_XP)]
Minutes = Annotated[int, Field(ge=1, le=MAX_MINUTES)]
Faces = Annotated[list[Annotated[int, Field(ge=0, le=1000)]], Field(min_length=1, max_length=20)]


@dataclass(frozen=True, eq=False)
class OneOf:
    """Limits a string to a set of keys, each with a label; either is accepted, in any case.

    `options` may be a function of the validation context, for choices that depend on the
    sheet or the campaign. Validation, the schema and the forms' menus all read it from here.
    A stored value is read without a context, having been checked when it was written. With
    `or_new`, an unknown name is let through for the rule itself to judge.
    """

    noun: str
    options: Mapping[str, str] | Callable[[Any], Mapping[str, str]]
    or_new: bool = False

    def offered(self, context: Any) -> Mapping[str, str]:
        return self.options(context) if callable(self.options) else self.options

    def match(self, typed: str, context: Any = None) -> str:
        if context is None and callable(self.options):
            return typed
        options = self.offered(context)
        if typed in options:
            return typed
        typed = one_line(typed[:80])
        wanted = key_of(typed)
        found = [key for key, label in options.items() if wanted in (key_of(key), key_of(label))]
        if len(found) == 1:
            return found[0]
        if found:
            raise complaint(f"More than one {self.noun} is called “{typed}”: give its id.")
        if self.or_new:
            return wanted
        close = difflib.get_close_matches(typed.capitalize(), options.values(), n=2, cutoff=0.7)
        hint = f" Did you mean {listed(close, 'or')}?" if close else ""
        raise complaint(f"There is no {self.noun} called “{typed}”.{hint}")

    def __get_pydantic_core_schema__(
        self, source: Any, handler: GetCoreSchemaHandler
    ) -> core_schema.CoreSchema:
        return core_schema.with_info_after_validator_function(
            lambda typed, info: self.match(typed, info.context), handler(source)
        )

    def __get_pydantic_json_schema__(
        self, schema: core_schema.CoreSchema, handler: GetJsonSchemaHandler
    ) -> JsonSchemaValue:
        described = handler(schema)
        if callable(self.options) or self.or_new:
            return described
        return {**described, "enum": list(self.options)}
