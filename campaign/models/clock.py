from datetime import datetime, timedelta
from typing import Literal

from django.db import models

Stop = Literal["session", "not_begun", "encounter", "frozen"]

MINUTE = timedelta(minutes=1)
LONGEST_WAIT = timedelta(days=365) / MINUTE


class Clock(models.Model):
    """A campaign's game time.

    A running clock is never written to: it reads `clock_minutes` at `clock_anchor`, and the
    rest follows from the pace. So it costs nothing, and is exact after any downtime.
    """

    clock_minutes = models.BigIntegerField(default=0)
    clock_anchor = models.DateTimeField(null=True)
    rounds = models.PositiveSmallIntegerField(default=0, help_text="Towards the next minute.")
    pace = models.FloatField(default=1, help_text="Game minutes for each real minute.")
    frozen = models.BooleanField(default=False, help_text="Stopped until the next session.")

    # These are written by the apps above, which own sessions, encounters and sheets.
    live_session = models.PositiveIntegerField(null=True)
    sessions_ended = models.PositiveIntegerField(default=0)
    encounter_open = models.BooleanField(default=False)
    due_minute = models.BigIntegerField(null=True, help_text="When a sheet next changes by itself.")
    due_at = models.DateTimeField(null=True, db_index=True, help_text="The same, in real time.")

    class Meta:
        abstract = True

    @property
    def stopped_by(self) -> Stop | None:
        if self.live_session:
            return "session"
        if not self.sessions_ended:
            return "not_begun"
        if self.encounter_open:
            return "encounter"
        return "frozen" if self.frozen or not self.pace else None

    def minute_at(self, now: datetime) -> int:
        return self.clock_minutes + int(self._minutes_run(now))

    def change_clock(self, now: datetime, **changes: object) -> None:
        """Set fields that decide whether and how fast the clock runs, without moving it."""
        minute, pace = self.minute_at(now), self.pace
        for field, value in changes.items():
            setattr(self, field, value)
        if self.stopped_by or self.clock_anchor is None or self.pace != pace:
            self.clock_minutes = minute
            self.clock_anchor = None if self.stopped_by else now

    def schedule(self, due_minute: int | None, now: datetime) -> None:
        self.due_minute = due_minute
        if due_minute is None or self.clock_anchor is None:
            self.due_at = None
        else:
            wait = (due_minute - self.clock_minutes - self._minutes_run(now)) / self.pace
            self.due_at = now + min(wait, LONGEST_WAIT) * MINUTE

    def _minutes_run(self, now: datetime) -> float:
        if self.clock_anchor is None:
            return 0
        return max(0, (now - self.clock_anchor) * self.pace / MINUTE)
