from functools import lru_cache

from django.db import models

from rules.library import Listing
from rules.registry import GAMES


class LibraryEntry(models.Model):
    campaign = models.ForeignKey("Campaign", models.CASCADE, related_name="library_entries")
    key = models.TextField(help_text="What sheets call it. It outlasts a change of name.")
    kind = models.CharField(max_length=20)
    listing = models.JSONField()

    class Meta:
        verbose_name_plural = "library entries"
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="library_keys")]

    def __str__(self) -> str:
        return self.key


@lru_cache(maxsize=256)
def listings_of(campaign_id: str, system: str, revision: str) -> dict[str, Listing]:
    """Every edit gives a campaign a new random `revision`, so no process serves a stale one."""
    kinds = GAMES[system].kinds
    rows = LibraryEntry.objects.filter(campaign=campaign_id).order_by("pk")
    return {row.key: kinds[row.kind].model_validate(row.listing) for row in rows}
