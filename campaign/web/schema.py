"""The OpenAPI schema, drawn from the same types that validate bodies and shape replies."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, TypeVar, get_args

from drf_spectacular.extensions import OpenApiSerializerExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ResolvedComponent
from drf_spectacular.utils import Direction, extend_schema
from pydantic import TypeAdapter
from typing_extensions import TypedDict

Handler = TypeVar("Handler", bound=Callable[..., Any])


class ErrorItem(TypedDict):
    code: str
    detail: str
    attr: str | None


class ErrorReply(TypedDict):
    type: Literal["validation_error", "client_error", "server_error"]
    errors: list[ErrorItem]


@dataclass(eq=False)
class Shape:
    """Any type that pydantic can describe, in a form that drf-spectacular will take."""

    type: Any
    name: str = ""


class ShapeExtension(OpenApiSerializerExtension):  # type: ignore[no-untyped-call]
    target_class = Shape

    def get_name(self, auto_schema: AutoSchema, direction: Direction) -> str:
        shape: Shape = self.target
        return shape.name or "".join(part.__name__ for part in (*get_args(shape.type), shape.type))

    def get_identity(self, auto_schema: AutoSchema, direction: Direction) -> Any:
        return self.get_name(auto_schema, direction)

    def map_serializer(self, auto_schema: AutoSchema, direction: Direction) -> dict[str, Any]:
        schema = TypeAdapter(self.target.type).json_schema(
            ref_template="#/components/schemas/{model}"
        )
        for name, part in schema.pop("$defs", {}).items():
            component = ResolvedComponent(name, ResolvedComponent.SCHEMA, part, name)  # type: ignore[no-untyped-call]
            auto_schema.registry.register_on_missing(component)
        return schema


def documented(
    reply: Any = None, *, body: Any = None, status: int = 200
) -> Callable[[Handler], Handler]:
    def shaped(given: Any) -> Any:
        return given if given is None or isinstance(given, Shape) else Shape(given)

    responses = {status if reply else 204: shaped(reply), "4XX": shaped(ErrorReply)}
    return extend_schema(request=shaped(body), responses=responses)
