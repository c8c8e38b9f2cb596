from datetime import datetime
from typing import Any, ClassVar

from django.db import models
from django.urls import reverse
from django.utils import timezone
from pydantic_core import to_jsonable_python

from campaign.models import Campaign, Membership, RandomId
from casefiles.models import CaseFile
from characters.models import Character
from rules.changes import Change, Document
from sessions.encounters.order import Order

USUAL_MINUTES = 240


def status_of(started_at: datetime | None, ended_at: datetime | None) -> str:
    return "ended" if ended_at else "live" if started_at else "planned"


class Recorded(RandomId):
    """A row whose changes go in the log, so that they can be undone."""

    recorded_fields: ClassVar[tuple[str, ...]]

    class Meta:
        abstract = True

    def recorded(self) -> Document:
        document: Document = to_jsonable_python({f: getattr(self, f) for f in self.recorded_fields})
        return document

    def update(self, **values: Any) -> list[Change]:
        before = self.recorded()
        for field, value in values.items():
            setattr(self, field, value)
        self.save()
        return [{"subject": self.pk, "path": ["row"], "before": before, "after": self.recorded()}]


class Session(Recorded):
    recorded_fields = ("number", "started_at", "ended_at")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="sessions")
    number = models.PositiveIntegerField(null=True, help_text="Given when it starts.")
    title = models.CharField(max_length=80, blank=True)
    starts_at = models.DateTimeField(null=True, db_index=True)
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)

    minutes = models.PositiveIntegerField(default=USUAL_MINUTES, help_text="As planned.")
    place = models.CharField(max_length=500, blank=True)
    prep = models.TextField(blank=True, help_text="For the GMs alone.")
    replans = models.PositiveIntegerField(
        default=0, help_text="Changes that calendars must follow."
    )
    planned_at = models.DateTimeField(default=timezone.now)
    reminded_at = models.DateTimeField(null=True)
    recap = models.OneToOneField(CaseFile, models.SET_NULL, null=True, related_name="session")

    class Meta:
        ordering = ["created_at"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="sessions_are_numbered")
        ]

    def __str__(self) -> str:
        name = f"Session {self.number}" if self.number else "A planned session"
        return f"{name} ({self.title})" if self.title else name

    def get_absolute_url(self) -> str:
        return reverse("session", args=[self.pk])

    @property
    def status(self) -> str:
        return status_of(self.started_at, self.ended_at)


class Attendance(models.Model):
    session = models.ForeignKey(Session, models.CASCADE, related_name="answers", db_index=False)
    member = models.ForeignKey(Membership, models.CASCADE, related_name="+")
    answer = models.CharField(max_length=5)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["session", "member"], name="one_answer")]

    def __str__(self) -> str:
        return self.answer


class Award(models.Model):
    """Free XP that is due. The transaction that puts it on the sheet deletes the row."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="awards")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    amount = models.PositiveIntegerField()
    cause = models.ForeignKey("campaign.Entry", models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"{self.amount} free XP"


class Encounter(Recorded):
    recorded_fields = ("is_open", "state")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="encounters")
    is_open = models.BooleanField(default=False)
    state = models.JSONField(default=dict)

    class Meta:
        ordering = ["created_at"]
        constraints = [
            models.UniqueConstraint(
                fields=["campaign"], condition=models.Q(is_open=True), name="one_open_encounter"
            )
        ]

    def __str__(self) -> str:
        return f"Encounter {self.pk}"

    @property
    def order(self) -> Order:
        return Order.model_validate(self.state)

    def reorder(self, order: Order) -> list[Change]:
        return self.update(state=order.model_dump(mode="json"))
