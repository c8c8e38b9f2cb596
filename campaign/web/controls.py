"""The controls of a form for any declared input. `posted` reads them back."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from campaign.web.annotations import Declared, fields_of
from rules.actions import GmOnly
from rules.fields import Explained, Multiline
from rules.form_marks import Shortlist, Tick
from rules.phrases import titled
from rules.values import Value

MENUS = ("First", "Second", "Third")
SPARE_ROWS = 3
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
        return (bool(self.value) and self.value != _as_sent(self.default)) or any(
            child.filled for child in self.children
        )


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
    return dict(sorted(controls.items(), key=lambda pair: not pair[1].required))


def as_hints(control: Control) -> Control:
    """Present numbers as placeholders, so that a form sends only those that were changed,
    and cannot overwrite what happened while it was open."""
    if control.kind == "number":
        return replace(control, value=None, default=control.value)
    if control.kind == "grid":
        return replace(control, children=tuple(map(as_hints, control.children)))
    return control


def _shaped(control: Control, declared: Declared, context: object) -> Control:
    if declared.alternative:
        optional = replace(control, required=False)
        if control.value is None:
            optional = replace(optional, value=next(iter(_options(declared, context)), None))
        plain = _shaped(optional, replace(declared, alternative=None), context)
        described = replace(optional, label="Or describe one", value=None, gm_only=True)
        children = (plain, _shaped(described, declared.alternative, context))
        return replace(control, kind="either", children=children)
    if declared.is_model:
        inner = controls_for(declared.type, context, _parts_of(control), f"{control.name}.")
        fields = inner.values() if control.required else map(_optional, inner.values())
        return replace(control, kind="group", value=None, children=tuple(fields))
    if declared.origin is dict:
        return _grid(control, declared, context)
    if declared.origin is list:
        return _list(control, declared, context)
    return _single(control, declared, context)


def _single(control: Control, declared: Declared, context: object) -> Control:
    value = control.default if control.value is None else control.value
    if explained := declared.mark(Explained):
        choices = {_as_sent(choice): text for choice, text in explained.choices.items()}
        return replace(control, kind="radios", options=choices, value=_as_sent(value))
    if (tick := declared.mark(Tick)) and value is None:
        value = tick.at_first
    if declared.origin is bool and (tick or not declared.optional):
        return replace(control, kind="checkbox", value=value in (True, "true"))
    if options := _options(declared, context):
        return replace(control, kind="select", options=options, value=_as_sent(value))
    if declared.origin in (int, float):
        kind = "number" if declared.origin is int else "decimal"
        return replace(control, kind=kind, least=declared.limit("ge"), most=declared.limit("le"))
    kind = "select" if declared.one_of else "textarea" if Multiline in declared.marks else "text"
    return replace(control, kind=kind, most=declared.limit("max_length"))


def _parts_of(control: Control) -> Mapping[str, Any]:
    """A value may come from the address, where anything can be typed."""
    return control.value if isinstance(control.value, Mapping) else {}


def _optional(control: Control) -> Control:
    return replace(control, required=False, children=tuple(map(_optional, control.children)))


def _as_sent(value: object) -> str:
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def _options(declared: Declared, context: object) -> Mapping[str, str]:
    if shortlist := declared.mark(Shortlist):
        return shortlist.choices(context)
    if declared.one_of:
        return declared.one_of.offered(context)
    if declared.origin is bool:
        return YES_OR_NO
    return {str(value): titled(str(value)) for value in declared.literals}


def _grid(control: Control, declared: Declared, context: object) -> Control:
    keys, cell = declared.parts
    given = _parts_of(control)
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
            for at, row in enumerate([*given, *[None] * SPARE_ROWS])
        )
        return replace(control, kind="rows", value=None, children=tuple(rows))
    if not item.one_of:
        return replace(control, kind="text", value=" ".join(map(str, given)))
    options, most = _options(item, context), declared.limit("max_length")
    if most is None or most > len(MENUS):
        return replace(control, kind="checkboxes", options=options, value=given)
    menus = (
        Control(
            control.name,
            f"{MENUS[at]} {item.one_of.noun}",
            "select",
            value=given[at] if at < len(given) else "",
            required=control.required and at < (declared.limit("min_length") or most),
            options=options,
        )
        for at in range(most)
    )
    return replace(control, kind="menus", value=None, children=tuple(menus))
