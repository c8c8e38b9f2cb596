"""What every game's sheet has in common."""

from typing import Literal

from rules.values import Value

Kind = Literal["player", "npc"]
Status = Literal["draft", "active", "retired", "dead", "lost"]


class Review(Value):
    """Where a draft stands with the GM."""

    state: Literal["building", "submitted", "sent_back"]
    note: str = ""


class Sheet(Value):
    """Holds inputs only. Whatever can be worked out is worked out on reading."""

    version: Literal[1] = 1
    name: str
    kind: Kind = "player"
    status: Status = "active"
    hidden: bool = False
    in_encounter: bool = False
    review: Review | None = None
