"""The base of the types that say what data an action's lines may carry."""

from pydantic import ConfigDict, with_config
from typing_extensions import TypedDict


@with_config(ConfigDict(extra="forbid"))
class Result(TypedDict):
    """A key is required only if everyone who can read the entry always gets it.

    A blind roll tells its player nothing, and the table gets only some of an NPC's lines.
    """


class NoResult(Result):
    """The entry's text says it all."""
