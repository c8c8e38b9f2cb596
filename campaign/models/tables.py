from django.db import models

from campaign.models.campaigns import Campaign
from campaign.models.ids import RandomId


class StoredTable(RandomId):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="tables")
    name = models.CharField(max_length=80)
    document = models.JSONField(help_text="A `rules.random_tables.RandomTable`.")

    def __str__(self) -> str:
        return self.name
