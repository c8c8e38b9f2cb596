"""A character's vital numbers and XP, session by session, as the log records them."""

from collections.abc import Iterable
from functools import reduce
from operator import getitem
from typing import Any

from django.db.models import QuerySet
from typing_extensions import TypedDict

from campaign.models import Campaign, Entry, Membership
from campaign.prepared import Varying, prepared
from characters.access import require_control
from characters.models import Character, Chart
from rules.changes import Change, difference
from rules.lifecycle import Approve
from rules.registry import AnyGame


class Reading(TypedDict):
    label: str
    worst: int
    end: int


class Period(TypedDict):
    """A session, or with none a time between sessions, in which any of these changed."""

    session: int | None
    vitals: list[Reading]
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
    return entries.values_list("position", "action", "session", "changes")


def _caught_up(character: Character) -> Chart:
    chart = next(iter(_charts(character.pk)), None) or Chart(character=character)
    steps: list[tuple[int | None, list[Change]]] = []
    for position, action, session, changes in _since(
        character.campaign_id, character.pk, Varying(chart.through)
    ):
        chart.through = position
        steps.append((session, [c for c in changes if c["subject"] == character.pk and c["path"]]))
        if action == Approve.key:
            # Reworking a draft is no part of the story.
            steps.clear()
    game = character.campaign.game
    if not chart.periods:
        chart.periods = [_as_made(character, [c for _, own in steps for c in own], game)]
    for session, own in steps:
        _add(chart.periods, session, own, game)
    return chart


def _as_made(character: Character, changes: list[Change], game: AnyGame) -> Period:
    """Each vital as it was before its first change, or with none, as it still is."""
    first = {tuple(change["path"]): change["before"] for change in reversed(changes)}
    sheet: Any = character.stored
    values = ((v.label, first.get(v.path, reduce(getitem, v.path, sheet))) for v in game.vitals)
    vitals: list[Reading] = [{"label": label, "worst": at, "end": at} for label, at in values]
    return {"session": None, "vitals": vitals, "xp_earned": 0}


def _add(periods: list[Period], session: int | None, changes: list[Change], game: AnyGame) -> None:
    values = {tuple(change["path"]): change["after"] for change in changes}
    # Moving XP between pools comes to nothing, and spending it does not unearn it.
    earned = max(0, sum(difference(c) for c in changes if c["path"][0] in game.sheet.pools))
    if not earned and not any(vital.path in values for vital in game.vitals):
        return
    last = periods[-1]
    if last["session"] != session or len(periods) == 1:
        vitals: list[Reading] = [{**each, "worst": each["end"]} for each in last["vitals"]]
        last = {"session": session, "vitals": vitals, "xp_earned": last["xp_earned"]}
        periods.append(last)
    last["xp_earned"] += earned
    for vital, reading in zip(game.vitals, last["vitals"], strict=True):
        reading["end"] = values.get(vital.path, reading["end"])
        reading["worst"] = vital.worst(reading["worst"], reading["end"])
