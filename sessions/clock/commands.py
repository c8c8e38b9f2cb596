from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from campaign.models import Entry, User
from characters.table import Table, gm_table
from rules.fields import MAX_MINUTES, complaint
from rules.inputs import Input, Payload
from rules.outcomes import to_table
from rules.phrases import MINUTES_A_DAY, MINUTES_AN_HOUR, duration

SLOWEST_PACE = 0.01


def _stopped_or_moving(pace: float) -> float:
    if 0 < pace < SLOWEST_PACE:
        raise complaint(f"A pace is 0, or at least {SLOWEST_PACE}.")
    return pace


PACE_HELP = "Game minutes for each real minute: 1 is real time, and 24 is a day an hour."
Pace = Annotated[float, Field(ge=0, le=MINUTES_A_DAY), AfterValidator(_stopped_or_moving)]
Count = Annotated[int, Field(ge=0, le=MAX_MINUTES)]


class Span(Input):
    """Everyone recovers for the time that passes."""

    days: Count = 0
    hours: Count = 0
    minutes: Count = 0

    @property
    def length(self) -> int:
        return self.days * MINUTES_A_DAY + self.hours * MINUTES_AN_HOUR + self.minutes

    @model_validator(mode="after")
    def _is_a_sensible_length(self) -> Self:
        if not 1 <= self.length <= MAX_MINUTES:
            raise complaint("Let between a minute and a hundred years pass.")
        return self


class PaceChange(Input):
    """How fast game time runs between sessions. At 0 it stands still."""

    pace: Pace = Field(description=PACE_HELP)


def pace_in_words(pace: float) -> str:
    return "in real time" if pace == 1 else f"at {pace:g} game minutes a minute"


def let_pass(table: Table, minutes: int, cause: Entry | None = None) -> Entry:
    table.campaign.clock_minutes += minutes
    line = to_table(f"The clock moves on {duration(minutes)}.", minutes=minutes)
    entry = table.record("advance", line, cause=cause)
    table.catch_up(cause=entry)
    return entry


def advance(user: User, campaign_id: str, payload: Payload) -> Entry:
    with gm_table(user, pk=campaign_id) as table:
        return let_pass(table, payload.read(Span).length)


def set_pace(user: User, campaign_id: str, payload: Payload) -> Entry:
    with gm_table(user, pk=campaign_id) as table:
        pace = payload.read(PaceChange).pace
        table.change_clock(pace=pace, frozen=False)
        does = f"runs {pace_in_words(pace)}" if pace else "stands still"
        return table.record("pace", to_table(f"Between sessions, time now {does}.", pace=pace))
