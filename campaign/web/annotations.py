"""Reading a declared field's type, limits and markers."""

from dataclasses import dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic.fields import FieldInfo

from rules.fields import OneOf
from rules.values import Value


@dataclass(frozen=True)
class Declared:
    type: Any
    marks: tuple[Any, ...] = ()
    optional: bool = False

    @classmethod
    def of(cls, annotation: Any, *marks: Any, optional: bool = False) -> "Declared":
        origin, arguments = get_origin(annotation), get_args(annotation)
        if origin is Annotated:
            for mark in arguments[1:]:
                marks += tuple(mark.metadata) if isinstance(mark, FieldInfo) else (mark,)
            return cls.of(arguments[0], *marks, optional=optional)
        if origin in (Union, UnionType):
            [inner] = (argument for argument in arguments if argument is not NoneType)
            return cls.of(inner, *marks, optional=True)
        return cls(annotation, marks, optional)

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
        return next((mark for mark in self.marks if isinstance(mark, OneOf)), None)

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
