from typing import Self

from django.db import models
from django.utils import timezone

from campaign.models.campaigns import Campaign
from campaign.models.ids import ID_LENGTH, new_id


class EntryQuerySet(models.QuerySet["Entry"]):
    def standing(self) -> Self:
        """Neither undone nor an undo."""
        # Asked for `undoes=None`, SQLite would go by that index, which holds the whole site's log.
        undone = models.Exists(Entry.objects.filter(undoes=models.OuterRef("id")))
        return self.exclude(undone).exclude(action="undo")


class Entry(models.Model):
    """One thing that happened. Appended under the campaign's lock, and never changed."""

    position = models.BigAutoField(primary_key=True, help_text="Never shown: its gaps would tell.")
    id = models.CharField(max_length=ID_LENGTH, unique=True, default=new_id, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries", db_index=False)
    created_at = models.DateTimeField(default=timezone.now)
    minute = models.BigIntegerField()
    session = models.PositiveIntegerField(null=True)

    actor = models.CharField(max_length=60, blank=True, help_text="Blank for the passing of time.")
    action = models.CharField(max_length=40)
    subject_id = models.CharField(max_length=ID_LENGTH, blank=True)
    cause_id = models.CharField(max_length=ID_LENGTH, blank=True)
    undoes = models.OneToOneField(
        "self", models.DO_NOTHING, to_field="id", null=True, related_name="undo"
    )

    # The two ends of a whisper, which count as its owners.
    sender_id = models.CharField(max_length=ID_LENGTH, blank=True)
    recipient_id = models.CharField(max_length=ID_LENGTH, blank=True)
    audience = models.CharField(max_length=10, help_text="The widest among the lines.")
    lines = models.JSONField(help_text="Each has an audience, a sentence and its result.")
    flags = models.JSONField(default=list)
    changes = models.JSONField(
        default=list, help_text="Each has a subject, a path, and the value before and after."
    )
    undoable = models.BooleanField(default=False)
    moves_xp = models.BooleanField(default=False)

    objects = EntryQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "entries"
        indexes = [
            models.Index(fields=["campaign", "position"], name="entry_order"),
            models.Index(fields=["campaign", "session", "position"], name="entry_sessions"),
            models.Index(fields=["campaign", "action", "position"], name="entry_actions"),
            models.Index(fields=["campaign", "subject_id", "position"], name="entry_subjects"),
            models.Index(
                fields=["campaign", "subject_id", "position"],
                condition=models.Q(moves_xp=True),
                name="entry_ledger",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.action} {self.id}"
