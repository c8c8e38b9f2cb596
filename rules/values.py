from collections.abc import Mapping
from typing import Any, Self

from pydantic import BaseModel, ConfigDict


class Value(BaseModel):
    """A typed value that never changes; `but` makes an altered copy."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", defer_build=True, hide_input_in_errors=True
    )

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


def added(amounts: Mapping[str, int], more: Mapping[str, int], times: int = 1) -> dict[str, int]:
    """The sum of two tallies, without the names that come to nothing."""
    total = dict(amounts)
    for name, amount in more.items():
        total[name] = total.get(name, 0) + amount * times
    return {name: amount for name, amount in total.items() if amount}
