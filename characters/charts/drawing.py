"""A chart's lines, in a box 100 units each way."""

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import NamedTuple

from characters.charts.reading import Period
from rules.registry import AnyGame

MOST_PERIODS = 120
MOST_LABELS = 8


class Band(NamedTuple):
    """Where a session lies."""

    x: float
    width: float
    label: str


class Drawn(NamedTuple):
    label: str
    tone: str
    now: int
    top: int
    points: str
    bands: list[Band]


def condensed(periods: Sequence[Period], game: AnyGame) -> list[Period]:
    """After years of play, several periods share a point, with the worst that any of them saw."""
    made, *rest = periods
    size = len(rest) // MOST_PERIODS + 1
    return [made, *(_merged(rest[at : at + size], game) for at in range(0, len(rest), size))]


def _merged(periods: Sequence[Period], game: AnyGame) -> Period:
    last = periods[-1]
    vitals = [
        last["vitals"][at]
        | {"worst": reduce(vital.worst, (p["vitals"][at]["worst"] for p in periods))}
        for at, vital in enumerate(game.vitals)
    ]
    session = max(period["session"] or 0 for period in periods) or None
    return {"session": session, "vitals": vitals, "xp_earned": last["xp_earned"]}


def drawn(periods: Sequence[Period], game: AnyGame) -> Iterator[Drawn]:
    """Each period takes two steps: to its worst, and then to its end."""
    made, *rest = periods
    bands = _bands(rest)
    for at, vital in enumerate(game.vitals):
        readings = [period["vitals"][at] for period in rest]
        steps = [value for each in readings for value in (each["worst"], each["end"])]
        yield _line(vital.label, vital.tone, [made["vitals"][at]["end"], *steps], bands)
    if game.sheet.pools:
        yield _line("XP earned", "accent", [period["xp_earned"] for period in periods], bands)


def _line(label: str, tone: str, values: Sequence[int], bands: list[Band]) -> Drawn:
    top, values = max(*values, 1), values if values[1:] else [*values, *values]
    points = (
        f"{at * 100 / (len(values) - 1):.2f},{100 - value * 100 / top:.1f}"
        for at, value in enumerate(values)
    )
    return Drawn(label, tone, values[-1], top, " ".join(points), bands)


def _bands(periods: Sequence[Period]) -> list[Band]:
    sessions = [(at, period["session"]) for at, period in enumerate(periods) if period["session"]]
    every, width = len(sessions) // MOST_LABELS + 1, 100 / max(1, len(periods))
    return [
        Band(round(at * width, 2), round(width, 2), "" if count % every else str(number))
        for count, (at, number) in enumerate(sessions)
    ]
