from functools import cached_property
from typing import Any, Self

from django.db import models
from django.urls import reverse

from campaign.models import Campaign, Membership, RandomId
from rules.sheets import Sheet

# The parts of a sheet that queries need. They are stored as columns, and only there.
COLUMNS = ("name", "kind", "status", "hidden", "in_encounter")


class CharacterQuerySet(models.QuerySet["Character"]):
    def visible_to(self, member: Membership) -> Self:
        return self if member.is_gm else self.filter(hidden=False)

    def party(self) -> Self:
        return self.filter(kind="player", status="active")


class Character(RandomId):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    player = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="+")

    name = models.CharField(max_length=80)
    kind = models.CharField(max_length=10)
    status = models.CharField(max_length=10)
    hidden = models.BooleanField(default=False)
    in_encounter = models.BooleanField(default=False)
    document = models.JSONField(default=dict)
    due_minute = models.BigIntegerField(null=True, help_text="When it next changes by itself.")

    objects = CharacterQuerySet.as_manager()

    class Meta:
        ordering = ["created_at"]
        indexes = [models.Index(fields=["campaign", "due_minute"], name="character_due")]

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

    def store(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.document = sheet.model_dump(mode="json")
        for column in COLUMNS:
            setattr(self, column, self.document.pop(column))
        time = self.campaign.game.time
        self.due_minute = time.next_change(sheet) if time else None
