"""A character's vital numbers and XP, session by session, as the log records them."""

from collections.abc import Iterable, Iterator
from functools import reduce
from operator import getitem
from typing import Any, NamedTuple

from django.db.models import QuerySet
from typing_extensions import TypedDict

from campaign.models import Campaign, Entry, Membership
from campaign.prepared import Varying, prepared
from characters.access import require_control
from characters.models import Character, Chart
from rules.changes import Change, difference
from rules.lifecycle import Approve
from rules.registry import AnyGame

READ_AT_ONCE = 1000


class Reading(TypedDict):
    label: str
    worst: int
    end: int


class Period(TypedDict):
    """A session, or with none a time between sessions, in which any of these changed."""

    session: int | None
    vitals: list[Reading]
    xp_earned: int


class Step(NamedTuple):
    """What one entry did to the numbers that are charted."""

    session: int | None
    vitals: dict[tuple[str, ...], Change]
    xp_earned: int


def chart_of(character: Character, member: Membership) -> list[Period]:
    """The first period is the character as they were made."""
    require_control(member, character)
    periods: list[Period] = _caught_up(character).periods
    return periods


def remember_charts(characters: Iterable[Character]) -> None:
    """So that a chart never has to read more than one session of the log."""
    for character in characters:
        _caught_up(character).save()


def forget_charts(campaign: Campaign, since: Entry) -> None:
    Chart.objects.filter(character__campaign=campaign, through__gte=since.position).delete()


@prepared
def _charts(character_id: str) -> QuerySet[Chart]:
    return Chart.objects.filter(character=character_id)


@prepared
def _since(campaign_id: str, character_id: str, position: int) -> QuerySet[Entry, Any]:
    standing = Entry.objects.standing().filter(campaign=campaign_id, subject_id=character_id)
    entries = standing.filter(position__gt=position).order_by("position")
    return entries.values_list("position", "action", "session", "changes")[:READ_AT_ONCE]


def _entries_after(character: Character, position: int) -> Iterator[Any]:
    """An imported character has years of them."""
    while True:
        yield from (read := _since(character.campaign_id, character.pk, Varying(position)))
        if len(read) < READ_AT_ONCE:
            return
        position = read[-1][0]


def _caught_up(character: Character) -> Chart:
    chart = next(iter(_charts(character.pk)), None) or Chart(character=character)
    game = character.campaign.game
    steps: list[Step] = []
    for position, action, session, changes in _entries_after(character, chart.through):
        chart.through = position
        step = _step(session, [c for c in changes if c["subject"] == character.pk], game)
        if action == Approve.key:
            # Reworking a draft is no part of the story.
            steps.clear()
        elif step.vitals or step.xp_earned:
            steps.append(step)
    if not chart.periods:
        chart.periods = [_as_made(character, steps, game)]
    for step in steps:
        _add(chart.periods, step, game)
    return chart


def _step(session: int | None, changes: list[Change], game: AnyGame) -> Step:
    by_path = {tuple(change["path"]): change for change in changes if change["path"]}
    vitals = {vital.path: by_path[vital.path] for vital in game.vitals if vital.path in by_path}
    # Moving XP between pools comes to nothing, and spending it does not unearn it.
    earned = sum(difference(c) for path, c in by_path.items() if path[0] in game.sheet.pools)
    return Step(session, vitals, max(0, earned))


def _as_made(character: Character, steps: list[Step], game: AnyGame) -> Period:
    """Each vital as it was before its first change, or with none, as it still is."""
    first = {path: c["before"] for step in reversed(steps) for path, c in step.vitals.items()}
    sheet: Any = character.stored
    values = ((v.label, first.get(v.path, reduce(getitem, v.path, sheet))) for v in game.vitals)
    vitals: list[Reading] = [{"label": label, "worst": at, "end": at} for label, at in values]
    return {"session": None, "vitals": vitals, "xp_earned": 0}


def _add(periods: list[Period], step: Step, game: AnyGame) -> None:
    last = periods[-1]
    if last["session"] != step.session or len(periods) == 1:
        vitals: list[Reading] = [{**each, "worst": each["end"]} for each in last["vitals"]]
        last = {"session": step.session, "vitals": vitals, "xp_earned": last["xp_earned"]}
        periods.append(last)
    last["xp_earned"] += step.xp_earned
    for vital, reading in zip(game.vitals, last["vitals"], strict=True):
        if change := step.vitals.get(vital.path):
            reading["end"] = change["after"]
        reading["worst"] = vital.worst(reading["worst"], reading["end"])
