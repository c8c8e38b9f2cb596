"""Marks that shape a field's control in a form, and leave what it accepts alone."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, eq=False)
class Shortlist:
    """The choices worth offering, given the validation context. The rule refuses the others,
    which says more than calling them unknown would."""

    choices: Callable[[Any], Mapping[str, str]]


@dataclass(frozen=True)
class Tick:
    """Draws an optional yes or no as a checkbox, which starts as leaving it out would be read."""

    at_first: bool
