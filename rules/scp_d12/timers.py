"""What lasts rounds also has a minute at which it ends, in case no rounds are counted."""

import math
from typing import TypeVar

from rules.phrases import ROUNDS_A_MINUTE
from rules.scp_d12.house_rules import ScpScene
from rules.scp_d12.sheet import Effect, Panic, ScpSheet

Timed = TypeVar("Timed", Effect, Panic)


def minute_after_rounds(rounds: int, sheet: ScpSheet, scene: ScpScene) -> int:
    # In an encounter the clock's next minute may be only a round away.
    return scene.minute + math.ceil(rounds / ROUNDS_A_MINUTE) + sheet.in_encounter


def off_the_round_count(timed: Timed, scene: ScpScene) -> Timed:
    """Outside an encounter, it ends with the minute in which it would run out."""
    if timed.rounds_left is None or timed.ends_at is None:
        return timed
    last = scene.minute + math.ceil(timed.rounds_left / ROUNDS_A_MINUTE)
    return timed.but(ends_at=min(timed.ends_at, last))


def counted_down(timed: Timed) -> Timed | None:
    if timed.rounds_left is None:
        return timed
    return timed.but(rounds_left=timed.rounds_left - 1) if timed.rounds_left > 1 else None
