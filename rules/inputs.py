"""Reading what was sent into a declared model, or saying in plain words what is wrong with it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from pydantic import ConfigDict, ValidationError
from pydantic_core import ErrorDetails, from_json, to_json

from rules.phrases import titled
from rules.problems import Fault, Invalid
from rules.values import Value

MAX_FAULTS_REPORTED = 10

COMPLAINTS = {
    "missing": "is required",
    "int_type": "must be a whole number",
    "int_parsing": "must be a whole number",
    "int_from_float": "must be a whole number",
    "int_parsing_size": "is far too large",
    "float_type": "must be a number",
    "float_parsing": "must be a number",
    "finite_number": "must be a number",
    "bool_type": "must be true or false",
    "bool_parsing": "must be true or false",
    "string_type": "must be text",
    "list_type": "must be a list",
    "dict_type": "must be an object",
    "model_type": "must be an object",
    "literal_error": "must be {expected}",
    "greater_than_equal": "must be at least {ge:,.0f}",
    "less_than_equal": "must be at most {le:,.0f}",
    "string_too_long": "can be at most {max_length:,} characters long",
    "too_short": "needs at least {min_length}",
    "too_long": "takes at most {max_length}",
}


class Input(Value):
    """A request's body. Its fields and limits drive validation, the API schema and the forms."""

    model_config = ConfigDict(allow_inf_nan=False)


InputT = TypeVar("InputT", bound=Value)


class Payload(Protocol):
    """A body that has not been read yet, so that a command can authorise before it validates."""

    def read(self, model: type[InputT], context: object = None) -> InputT: ...

    def inner(self, name: str) -> "Payload":
        """One field of a body that has been read, whose model the rest of it decides."""


@dataclass(frozen=True)
class Json:
    """JSON from a program: "5" and true are not numbers."""

    body: bytes | str
    within: tuple[str, ...] = ()

    def read(self, model: type[InputT], context: object = None) -> InputT:
        try:
            return model.model_validate_json(
                self.body.strip() or "{}", strict=True, context=context
            )
        except ValidationError as error:
            raise _explained(error, model, self.within) from None

    def inner(self, name: str) -> "Json":
        field = from_json(self.body.strip() or "{}").get(name, {})
        return Json(to_json(field), (*self.within, name))


@dataclass(frozen=True)
class Given:
    """Values already in Python, where a number may still be the text that was typed."""

    values: Mapping[str, Any]

    def read(self, model: type[InputT], context: object = None) -> InputT:
        try:
            return model.model_validate(self.values, context=context)
        except ValidationError as error:
            raise _explained(error, model) from None

    def inner(self, name: str) -> "Given":
        return Given(self.values.get(name, {}))


def _explained(error: ValidationError, model: type[Value], within: tuple[str, ...] = ()) -> Invalid:
    details = error.errors(include_url=False, include_input=False)[:MAX_FAULTS_REPORTED]
    return Invalid(*(_fault(detail, model, within) for detail in details))


def _fault(detail: ErrorDetails, model: type[Value], within: tuple[str, ...]) -> Fault:
    kind = detail["type"]
    # Steps in square brackets are pydantic's own, or name one side of a union.
    path = [step[:80] for step in map(str, detail["loc"]) if not step.startswith("[")]
    attr = ".".join([*within, *path]) or None
    if kind == "json_invalid":
        return Fault("parse_error", f"The body is not valid JSON: {detail['ctx']['error']}.")
    if kind == "extra_forbidden":
        return Fault("invalid", f"“{attr}” is not a field here.", attr)
    if kind == "sentence":
        return Fault("invalid", detail["msg"], attr)
    template = COMPLAINTS.get(kind)
    predicate = template.format(**detail.get("ctx", {})) if template else detail["msg"]
    code = "required" if kind == "missing" else "invalid"
    return Fault(code, f"{_subject(path, model)} {predicate.removeprefix('Input ')}.", attr)


def _subject(path: list[str], model: type[Value]) -> str:
    names = [step for step in path if not step.isdigit()]
    if not names:
        return "The body"
    field = model.model_fields.get(names[0])
    head = field.title if field and field.title else titled(names[0])
    return f"{head} ({', '.join(names[1:]).replace('_', ' ')})" if names[1:] else head
