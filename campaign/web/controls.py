"""The controls of a form for any declared input. `posted` reads them back."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from campaign.web.annotations import Declared, fields_of
from rules.actions import GmOnly
from rules.fields import Multiline
from rules.phrases import titled
from rules.values import Value

MOST_MENUS = 3
YES_OR_NO = {"true": "Yes", "false": "No"}


@dataclass(frozen=True)
class Control:
    name: str
    label: str
    kind: str = "text"
    help: str = ""
    value: Any = None
    default: Any = None
    required: bool = False
    gm_only: bool = False
    least: int | None = None
    most: int | None = None
    options: Mapping[str, str] = field(default_factory=dict)
    children: tuple["Control", ...] = ()

    @property
    def filled(self) -> bool:
        return bool(self.value) or any(child.filled for child in self.children)


def controls_for(
    model: type[Value], context: object = None, values: Mapping[str, Any] = {}, prefix: str = ""
) -> dict[str, Control]:
    controls = {}
    for name, declared in fields_of(model).items():
        info = model.model_fields[name]
        control = Control(
            name=prefix + name,
            label=info.title or titled(name),
            help=info.description or "",
            value=values.get(name),
            default=None if info.is_required() else info.default,
            required=info.is_required(),
            gm_only=GmOnly in declared.marks,
        )
        controls[name] = _shaped(control, declared, context)
    return controls


def _shaped(control: Control, declared: Declared, context: object) -> Control:
    if declared.is_model:
        inner = controls_for(declared.type, context, control.value or {}, f"{control.name}.")
        children = (replace(c, required=c.required and control.required) for c in inner.values())
        return replace(control, kind="group", value=None, children=tuple(children))
    if declared.origin is dict:
        return _grid(control, declared, context)
    if declared.origin is list:
        return _list(control, declared, context)
    value = control.default if control.value is None else control.value
    if declared.origin is bool and not declared.optional:
        return replace(control, kind="checkbox", value=value in (True, "true"))
    if options := _options(declared, context):
        chosen = "" if value is None else str(value).lower() if type(value) is bool else str(value)
        return replace(control, kind="select", options=options, value=chosen)
    if declared.origin in (int, float):
        kind = "number" if declared.origin is int else "decimal"
        return replace(control, kind=kind, least=declared.limit("ge"), most=declared.limit("le"))
    kind = "select" if declared.one_of else "textarea" if Multiline in declared.marks else "text"
    return replace(control, kind=kind, most=declared.limit("max_length"))


def _options(declared: Declared, context: object) -> Mapping[str, str]:
    if declared.one_of:
        return declared.one_of.offered(context)
    if declared.origin is bool:
        return YES_OR_NO
    return {str(value): titled(str(value)) for value in declared.literals}


def _grid(control: Control, declared: Declared, context: object) -> Control:
    keys, cell = declared.parts
    given = control.value or {}
    cells = (
        _shaped(Control(f"{control.name}.{key}", label, value=given.get(key)), cell, context)
        for key, label in _options(keys, context).items()
    )
    return replace(control, kind="grid", value=None, children=tuple(cells))


def _list(control: Control, declared: Declared, context: object) -> Control:
    [item] = declared.parts
    given = [control.value] if isinstance(control.value, str) else list(control.value or ())
    if item.is_model:
        rows = (
            _shaped(Control(f"{control.name}.{at}", "", value=row), item, context)
            for at, row in enumerate([*given, None])
        )
        return replace(control, kind="rows", value=None, children=tuple(rows))
    if not item.one_of:
        return replace(control, kind="text", value=" ".join(map(str, given)))
    options, most = _options(item, context), declared.limit("max_length")
    if most is None or most > MOST_MENUS:
        return replace(control, kind="checkboxes", options=options, value=given)
    menus = (
        Control(
            control.name,
            f"{control.label} {at + 1}",
            "select",
            value=given[at] if at < len(given) else "",
            required=control.required and at < (declared.limit("min_length") or 0),
            options=options,
        )
        for at in range(most)
    )
    return replace(control, kind="menus", value=None, children=tuple(menus))
