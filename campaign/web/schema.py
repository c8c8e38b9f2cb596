"""The OpenAPI schema, drawn from the same types that validate bodies and shape replies."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, TypeVar, get_args

from drf_spectacular.drainage import warn
from drf_spectacular.extensions import OpenApiSerializerExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ResolvedComponent
from drf_spectacular.utils import Direction, OpenApiParameter, extend_schema
from pydantic import TypeAdapter
from typing_extensions import TypedDict

from rules.values import Value

JSON = "application/json"
BINARY = "application/octet-stream"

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
            # Otherwise both would silently be described as whichever came first.
            if (known := auto_schema.registry[component].schema) and known != part:
                warn(f"Two different types are called {name}.")
        return schema | {"title": self.get_name(auto_schema, direction)}


def _shaped(given: Any) -> Any:
    return given if given is None or isinstance(given, Shape) else Shape(given)


def _parameters(query: type[Value] | None) -> list[OpenApiParameter]:
    schema = query.model_json_schema() if query else {}
    return [
        OpenApiParameter(
            name,
            # A parameter is left out rather than null.
            field.get("anyOf", [field])[0],
            description=field.get("description", ""),
            required=name in schema.get("required", ()),
        )
        for name, field in schema.get("properties", {}).items()
    ]


def documented(
    reply: Any = None, *, body: Any = None, query: type[Value] | None = None, status: int = 200
) -> Callable[[Handler], Handler]:
    responses = {status if reply else 204: _shaped(reply), "4XX": _shaped(ErrorReply)}
    request = body if body is None or isinstance(body, dict) else {JSON: _shaped(body)}
    return extend_schema(request=request, parameters=_parameters(query), responses=responses)


def downloads(media_type: str, query: type[Value] | None = None) -> Callable[[Handler], Handler]:
    # Generators of clients know binary content by the one name only.
    is_text = media_type.startswith("text/")
    success = (200, media_type) if is_text else (200, BINARY, media_type)
    responses = {success: str if is_text else bytes, "4XX": _shaped(ErrorReply)}
    return extend_schema(parameters=_parameters(query), responses=responses)
