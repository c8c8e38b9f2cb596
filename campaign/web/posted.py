"""A posted form as the payload of any declared input. Dots in names nest: `stats.agility`."""

import re
from dataclasses import dataclass
from typing import Any

from django.http import QueryDict
from pydantic import PlainValidator

from campaign.web.annotations import Declared, fields_of
from rules.inputs import Given, InputT
from rules.values import Value

BETWEEN_NUMBERS = re.compile(r"[\s,;+/&]+|and")
MINUS_SIGNS = str.maketrans("−–", "--")


@dataclass(frozen=True)
class Posted:
    data: QueryDict
    prefix: str = ""

    def read(self, model: type[InputT], context: object = None) -> InputT:
        return Given(self._model(model, self.prefix)).read(model, context)

    def inner(self, name: str) -> "Posted":
        return Posted(self.data, f"{self.prefix}{name}.")

    def _model(self, model: type[Value], prefix: str) -> dict[str, Any]:
        values = {
            name: self._value(field, prefix + name) for name, field in fields_of(model).items()
        }
        return {name: value for name, value in values.items() if value is not None}

    def _value(self, field: Declared, name: str) -> Any:
        """None for whatever was left blank, so that its default applies."""
        if field.alternative and (described := self._value(field.alternative, name)):
            return described
        if field.is_model:
            values = self._model(field.type, f"{name}.")
            return values if any(value != "false" and value for value in values.values()) else None
        if field.origin is dict:
            pairs = (
                (key, self._value(field.parts[1], f"{name}.{key}")) for key in self._under(name)
            )
            filled = {key: value for key, value in pairs if value not in (None, "")}
            return filled if self._under(name) else None
        if field.origin is list:
            return self._list(field.parts[0], name)
        typed = self.data.get(name)
        return None if typed is None else _scalar(field, typed)

    def _list(self, item: Declared, name: str) -> list[Any] | None:
        if item.is_model:
            # A row whose first box is blank is one that the form offered and nobody used.
            first = next(iter(fields_of(item.type)))
            rows = (self._model(item.type, f"{name}.{row}.") for row in self._under(name))
            return (
                [row for row in rows if row.get(first, "").strip()] if self._under(name) else None
            )
        typed = self.data.getlist(name)
        if item.origin is int:
            typed = [number for text in typed for number in BETWEEN_NUMBERS.split(text)]
        values = [_scalar(item, text) for text in typed if text.strip()]
        return values if values or (typed and item.origin is not int) else None

    def _under(self, name: str) -> list[str]:
        inner = (key.removeprefix(f"{name}.") for key in self.data if key.startswith(f"{name}."))
        return list(dict.fromkeys(key.partition(".")[0] for key in inner))


def _scalar(field: Declared, typed: str) -> Any:
    if field.origin is str and not (field.one_of or field.mark(PlainValidator)):
        return typed
    typed = typed.strip()
    if field.literals:
        return {str(value): value for value in field.literals}.get(typed, typed or None)
    return (typed.translate(MINUS_SIGNS) if field.origin in (int, float) else typed) or None
