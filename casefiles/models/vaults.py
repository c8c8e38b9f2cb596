from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign.models import Campaign, RandomId


class VaultImport(RandomId):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="vault_imports")
    started_by = models.CharField(max_length=60)
    name = models.CharField(max_length=200)
    archive = models.FileField(blank=True, help_text="Dropped once it has been read.")

    total = models.PositiveIntegerField()
    done = models.PositiveIntegerField(default=0)
    due_at = models.DateTimeField(
        null=True,
        default=timezone.now,
        db_index=True,
        help_text="When a worker may next take it up. None once it has ended.",
    )
    attempts = models.PositiveSmallIntegerField(default=0, help_text="Since it last got further.")

    counts = models.JSONField(default=dict)
    remarks = models.JSONField(default=list)
    uploads = models.JSONField(default=dict, help_text="The Markdown for each path.")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("vault-imports", args=[self.campaign_id])
