from django.db import models
from django.utils import timezone

from campaign.models.campaigns import Campaign


class Webhook(models.Model):
    """A Discord channel that follows the log. Whatever lies past its cursor is due."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="webhooks", db_index=False)
    audience = models.CharField(max_length=10)
    secret_path = models.TextField(help_text="The end of its URL, which is its credential.")

    through = models.BigIntegerField(help_text="The last position that has been dealt with.")
    pieces_sent = models.PositiveIntegerField(default=0, help_text="Of the next entry, if long.")
    not_before = models.DateTimeField(
        default=timezone.now, help_text="Held by a worker, or waiting to try again."
    )

    failures = models.PositiveSmallIntegerField(default=0, help_text="In a row.")
    stopped = models.BooleanField(default=False)
    problem = models.TextField(blank=True)
    delivered_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "audience"], name="one_webhook")]

    def __str__(self) -> str:
        return f"The {self.audience} webhook"
