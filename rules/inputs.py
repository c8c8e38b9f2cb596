"""Reading what was sent into a declared model, or saying in plain words what is wrong with it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from pydantic import ConfigDict, ValidationError
from pydantic_core import ErrorDetails, to_json

from rules.phrases import titled
from rules.problems import Fault, Invalid
from rules.values import Value

MAX_FAULTS_REPORTED = 10

COMPLAINTS = {
    "missing": "is required",
    "extra_forbidden": "is not a field here",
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


@dataclass(frozen=True)
class Json:
    """JSON from a program: "5" and true are not numbers."""

    body: bytes | str

    def read(self, model: type[InputT], context: object = None) -> InputT:
        try:
            return model.model_validate_json(
                self.body.strip() or "{}", strict=True, context=context
            )
        except ValidationError as error:
            raise _explained(error, model) from None


@dataclass(frozen=True)
class Given:
    """Values already in Python, where a number may still be the text that was typed."""

    values: Mapping[str, Any]

    def read(self, model: type[InputT], context: object = None) -> InputT:
        try:
            return model.model_validate(self.values, context=context)
        except ValidationError as error:
            raise _explained(error, model) from None


@dataclass(frozen=True)
class Within:
    """One field of a body, whose own model is known only once the rest has been read."""

    name: str
    values: Mapping[str, Any]

    def read(self, model: type[InputT], context: object = None) -> InputT:
        try:
            return Json(to_json(self.values)).read(model, context)
        except Invalid as invalid:
            faults = (fault._replace(attr=f"{self.name}.{fault.attr}") for fault in invalid.faults)
            raise Invalid(*faults) from None


def _explained(error: ValidationError, model: type[Value]) -> Invalid:
    details = error.errors(include_url=False, include_input=False)[:MAX_FAULTS_REPORTED]
    return Invalid(*(_fault(detail, model) for detail in details))


def _fault(detail: ErrorDetails, model: type[Value]) -> Fault:
    kind = detail["type"]
    path = [str(step)[:80] for step in detail["loc"] if step != "[key]"]
    attr = ".".join(path) or None
    if kind == "json_invalid":
        return Fault("parse_error", f"The body is not valid JSON: {detail['ctx']['error']}.")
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
