from collections.abc import Sequence
from typing import Any, NamedTuple

Deed = tuple[str, str, dict[str, Any]]
"""A character's name, an action's key, and its body."""


class SampleFile(NamedTuple):
    title: str
    kind: str
    body: str
    shared: bool = True


class SamplePlan(NamedTuple):
    title: str
    prep: str


class Sample(NamedTuple):
    """A short story that shows a game off."""

    name: str
    cast: Sequence[dict[str, Any]]
    sessions: Sequence[tuple[str, Sequence[Deed]]]
    free_xp: int = 0
    files: Sequence[SampleFile] = ()
    planned: SamplePlan | None = None
