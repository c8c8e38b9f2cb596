from datetime import UTC, datetime
from functools import cache
from typing import Annotated
from zoneinfo import ZoneInfo, available_timezones

from pydantic import AfterValidator, Field

from rules.fields import complaint
from rules.problems import Invalid

_zones = cache(available_timezones)


def _known(zone: str) -> str:
    if zone not in _zones():
        raise complaint("Name a time zone as in Europe/Berlin or America/Chicago.")
    return zone


def _within_reason(moment: datetime) -> datetime:
    if not 1970 < moment.year < 3000:
        raise complaint("Give a date between the years 1971 and 2999.")
    return moment


Zone = Annotated[str, Field(max_length=80), AfterValidator(_known)]
Moment = Annotated[datetime, AfterValidator(_within_reason)]


def in_utc(moment: datetime, zone: str | None) -> datetime:
    """A time with no offset is what the clocks of `zone` will show on that day."""
    if moment.tzinfo:
        return moment.astimezone(UTC)
    if not zone:
        detail = "Give the time with its zone, as in 2027-01-08T19:30:00+01:00."
        raise Invalid.field("starts_at", detail)
    early, late = (moment.replace(tzinfo=ZoneInfo(zone), fold=f).astimezone(UTC) for f in (0, 1))
    if early != late:
        happens = "comes twice" if early < late else "never comes"
        detail = f"The clocks change in {zone} that night, so {moment:%H:%M} {happens}."
        raise Invalid.field("starts_at", f"{detail} Choose another time.")
    return early
