"""Reading a declared field's type, limits and markers."""

import builtins
from dataclasses import dataclass, replace
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from pydantic.fields import FieldInfo

from rules.fields import OneOf
from rules.values import Value

Mark = TypeVar("Mark")


@dataclass(frozen=True)
class Declared:
    type: Any
    marks: tuple[Any, ...] = ()
    optional: bool = False
    alternative: "Declared | None" = None
    """For a field that takes either a plain value or a model, the model."""

    @classmethod
    def of(cls, annotation: Any, *marks: Any) -> "Declared":
        origin, arguments = get_origin(annotation), get_args(annotation)
        if origin is Annotated:
            for mark in arguments[1:]:
                marks += tuple(mark.metadata) if isinstance(mark, FieldInfo) else (mark,)
            return cls.of(arguments[0], *marks)
        if origin in (Union, UnionType):
            members = [cls.of(member, *marks) for member in arguments if member is not NoneType]
            plain = [member for member in members if not member.is_model] or members
            described = [member for member in members if member not in plain]
            # Of a number or dice, the text is what a form needs.
            return replace(
                plain[-1], optional=NoneType in arguments, alternative=next(iter(described), None)
            )
        return cls(annotation, marks)

    @property
    def origin(self) -> Any:
        return get_origin(self.type) or self.type

    @property
    def parts(self) -> list["Declared"]:
        """A list's item, or a dict's key and value."""
        return [Declared.of(argument) for argument in get_args(self.type)]

    @property
    def literals(self) -> tuple[Any, ...]:
        return get_args(self.type) if self.origin is Literal else ()

    @property
    def one_of(self) -> OneOf | None:
        return self.mark(OneOf)

    def mark(self, kind: builtins.type[Mark]) -> Mark | None:
        return next((mark for mark in self.marks if isinstance(mark, kind)), None)

    @property
    def is_model(self) -> bool:
        return isinstance(self.origin, type) and issubclass(self.origin, Value)

    def limit(self, name: str) -> Any:
        """The constraint `ge`, `le`, `min_length` or `max_length`, if there is one."""
        return next((getattr(mark, name) for mark in self.marks if hasattr(mark, name)), None)


@cache
def fields_of(model: type[Value]) -> dict[str, Declared]:
    return {
        name: Declared.of(field.annotation, *field.metadata)
        for name, field in model.model_fields.items()
    }
