from django.db import models
from django.urls import reverse

from campaign.models import Campaign, RandomId, User


class Upload(RandomId):
    """A picture or an attachment. Its content never changes."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="uploads")
    owner = models.ForeignKey(
        User, models.PROTECT, null=True, related_name="+", help_text="None for the GMs' uploads."
    )
    name = models.CharField(max_length=200)
    media_type = models.CharField(max_length=40)
    size = models.PositiveIntegerField()
    digest = models.CharField(max_length=64, db_index=True, help_text="Of the file as it was sent.")
    content = models.FileField(db_index=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("upload", args=[self.pk])

    @property
    def is_picture(self) -> bool:
        return self.media_type.startswith("image/")
