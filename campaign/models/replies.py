from django.db import models

from campaign.models.accounts import User


class StoredReply(models.Model):
    """What a request with an idempotency key was answered, so that a repeat gets the same."""

    digest = models.CharField(max_length=64, primary_key=True, help_text="Of the user and the key.")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    fingerprint = models.CharField(max_length=64, help_text="Of the address and the body.")
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)
    status = models.PositiveSmallIntegerField(default=200)
    headers = models.JSONField(default=dict)
    body = models.BinaryField(null=True, help_text="None if it must not be shown again.")

    def __str__(self) -> str:
        return self.digest
