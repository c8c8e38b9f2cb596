from django.db import models

from campaign.models import Campaign, RandomId
from characters.models import Character


class Session(RandomId):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="sessions")
    number = models.PositiveIntegerField(null=True, help_text="Given when it starts.")
    title = models.CharField(max_length=80, blank=True)
    starts_at = models.DateTimeField(null=True)
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["created_at"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="sessions_are_numbered")
        ]

    def __str__(self) -> str:
        name = f"Session {self.number}" if self.number else "A planned session"
        return f"{name} ({self.title})" if self.title else name

    @property
    def status(self) -> str:
        return "ended" if self.ended_at else "live" if self.started_at else "planned"


class Award(models.Model):
    """Free XP that is due. The transaction that puts it on the sheet deletes the row."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="awards")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    amount = models.PositiveIntegerField()
    cause = models.ForeignKey("campaign.Entry", models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"{self.amount} free XP"


class Encounter(RandomId):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="encounters")
    ended_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["created_at"]
        constraints = [
            models.UniqueConstraint(
                fields=["campaign"], condition=models.Q(ended_at=None), name="one_open_encounter"
            )
        ]

    def __str__(self) -> str:
        return f"Encounter {self.pk}"
