"""The log's search index. It can always be built again from the log."""

from django.db import models

from campaign.models.campaigns import Campaign
from campaign.models.ids import ID_LENGTH

BLOCK = 63
"""The bits of a database's signed integer."""


class LogWord(models.Model):
    """Which of a block of positions hold a word, in a line for one kind of reader."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    key = models.BinaryField()
    reader = models.CharField(max_length=ID_LENGTH, help_text="An audience, or an owner's id.")
    block = models.BigIntegerField()
    bits = models.BigIntegerField()

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "key", "block", "reader", "bits"], name="log_words")
        ]

    def __str__(self) -> str:
        return bytes(self.key).decode()


class IndexedThrough(models.Model):
    campaign = models.OneToOneField(
        Campaign, models.CASCADE, primary_key=True, related_name="indexed_through"
    )
    position = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return str(self.position)
