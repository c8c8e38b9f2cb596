from functools import cached_property
from typing import Any, Self

from django.db import models
from django.urls import reverse

from campaign.models import Campaign, Entry, Membership, RandomId
from campaign.web.idempotency import forget_replies
from rules.changes import Change
from rules.sheets import Sheet

# The parts of a sheet that queries need. They are stored as columns, and only there.
COLUMNS = ("name", "kind", "status", "hidden", "in_encounter", "clearance")
DERIVED = ("due_minute", "waits_on_gm")
"""Columns that follow from the sheet, for queries to find it by."""

SEAT = "/seat"
"""Added to a character's id, it is the subject of a change of player."""

TEXTS = ("biography", "notes", "gm_notes")


class Portrait(RandomId):
    """Small enough to live in the database, where it is saved and backed up with its sheet."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="portraits")
    image = models.BinaryField()

    def __str__(self) -> str:
        return f"Portrait {self.pk}"


class CharacterQuerySet(models.QuerySet["Character"]):
    def visible_to(self, member: Membership) -> Self:
        return self if member.is_gm else self.filter(hidden=False)

    def party(self) -> Self:
        return self.filter(kind="player", status="active")


class Character(RandomId):
    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="characters", db_index=False
    )
    player = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="+")

    name = models.CharField(max_length=80)
    kind = models.CharField(max_length=10)
    status = models.CharField(max_length=10)
    hidden = models.BooleanField(default=False)
    in_encounter = models.BooleanField(default=False)
    clearance = models.PositiveSmallIntegerField(default=0)
    document = models.JSONField(default=dict)
    due_minute = models.BigIntegerField(null=True, help_text="When it next changes by itself.")
    waits_on_gm = models.BooleanField(default=False)

    portrait = models.ForeignKey(Portrait, models.SET_NULL, null=True, related_name="characters")
    description = models.TextField(blank=True, help_text="What players see of a revealed NPC.")
    biography = models.TextField(blank=True)
    notes = models.TextField(blank=True)
    gm_notes = models.TextField(blank=True)

    objects = CharacterQuerySet.as_manager()

    class Meta:
        ordering = ["created_at"]
        indexes = [
            models.Index(fields=["campaign", "due_minute"], name="character_due"),
            models.Index(fields=["campaign", "created_at", "id"], name="character_order"),
            models.Index(fields=["campaign", "kind", "status"], name="character_standing"),
            models.Index(
                fields=["campaign"], condition=models.Q(in_encounter=True), name="combatants"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.pk])

    @property
    def stored(self) -> dict[str, Any]:
        return {**self.document, **{column: getattr(self, column) for column in COLUMNS}}

    @cached_property
    def sheet(self) -> Sheet:
        sheet: Sheet = self.campaign.game.sheet.model_validate(self.stored)
        return sheet

    @cached_property
    def player_name(self) -> str | None:
        """A query may fill this in."""
        return self.player.user.username if self.player else None

    def store(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.document = sheet.model_dump(mode="json")
        for column in COLUMNS:
            setattr(self, column, self.document.pop(column))
        time = self.campaign.game.time
        self.due_minute = time.next_change(sheet) if time else None
        self.waits_on_gm = sheet.waits_on_gm()

    def seat(self, player: Membership | None) -> list[Change]:
        """Set the player, and with it who reads the character's private entries."""
        if player == self.player:
            return []
        if old := self.player:
            old.character_ids = [pk for pk in old.character_ids if pk != self.pk]
            old.save(update_fields=["character_ids"])
            forget_replies(old.user_id)
        if player:
            player.character_ids = [*player.character_ids, self.pk]
            player.save(update_fields=["character_ids"])
        self.player = player
        vars(self).pop("player_name", None)
        before, after = (member and member.pk for member in (old, player))
        return [{"subject": self.pk + SEAT, "path": ["player"], "before": before, "after": after}]


class WithheldRoll(RandomId):
    """A blind or secret roll, with what it will tell and change if the GM reveals it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="withheld_rolls")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    entry = models.OneToOneField(Entry, models.CASCADE, related_name="+")
    lines = models.JSONField()
    changes = models.JSONField()

    class Meta:
        ordering = ["created_at"]

    def __str__(self) -> str:
        return str(self.lines[0]["text"])

    @property
    def is_secret(self) -> bool:
        return self.entry.audience == "gm"


class Chart(models.Model):
    """A character's log as far as one entry, summed up. It can always be worked out again."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True)
    through = models.BigIntegerField(default=0)
    periods = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"Chart through {self.through}"
