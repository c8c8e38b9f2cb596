from typing import Any, Literal

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign.models import Campaign, Membership, RandomId, User

FileKind = Literal["anomaly", "person", "place", "faction", "clue", "note", "recap"]
FileAudience = Literal["private", "gm", "players", "table"]

LONGEST_TITLE = 200


class Content(models.Model):
    """What a file says, now or in an earlier version."""

    title = models.CharField(max_length=LONGEST_TITLE)
    kind = models.CharField(max_length=10, default="note")
    body = models.TextField(blank=True)
    tags = models.JSONField(default=list)
    aliases = models.JSONField(default=list, help_text="Other names that links may call it.")

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.title

    @property
    def content(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in Content._meta.fields}


class CaseFile(RandomId, Content):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="files", db_index=False)
    # A user, so that someone who leaves the campaign and comes back finds their notes.
    author = models.ForeignKey(
        User,
        models.PROTECT,
        null=True,
        related_name="+",
        db_index=False,
        help_text="None for the GMs' files.",
    )
    audience = models.CharField(max_length=10, default="gm")
    readers = models.ManyToManyField(Membership, related_name="+")

    version = models.PositiveIntegerField(default=0, help_text="Its revision's number.")
    updated_at = models.DateTimeField(default=timezone.now)
    binned_at = models.DateTimeField(null=True)
    sort_key = models.BinaryField()

    source = models.TextField(blank=True, help_text="Its path in the vault that it came from.")
    source_digest = models.CharField(max_length=64, blank=True, help_text="As last imported.")

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "sort_key", "id"], name="file_order"),
            models.Index(fields=["campaign", "kind", "sort_key", "id"], name="file_kinds"),
            models.Index(fields=["campaign", "author", "updated_at"], name="file_authors"),
        ]

    def get_absolute_url(self) -> str:
        return reverse("file", args=[self.pk])


class Revision(Content):
    file = models.ForeignKey(CaseFile, models.CASCADE, related_name="revisions", db_index=False)
    number = models.PositiveIntegerField()
    saved_by = models.CharField(max_length=60, blank=True)
    saved_at = models.DateTimeField(default=timezone.now)
    remark = models.CharField(max_length=80, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["file", "number"], name="revision_numbers")]


class Term(models.Model):
    """Something by which a file is found, and the level that a reader needs to find it so."""

    class Kind(models.TextChoices):
        WORD = "w"
        TITLE_WORD = "t"
        TAG = "g"
        NAME = "n"
        LINK = "l"
        UPLOAD = "u"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    file = models.ForeignKey(CaseFile, models.CASCADE, related_name="terms")
    kind = models.CharField(max_length=1, choices=Kind)
    key = models.BinaryField()
    level = models.PositiveSmallIntegerField()

    class Meta:
        indexes = [models.Index(fields=["campaign", "kind", "key", "level", "file"], name="terms")]

    def __str__(self) -> str:
        return bytes(self.key).decode()


class PlainText(models.Model):
    """A file as it reads from one level up, without its Markdown, for a search's snippets."""

    file = models.ForeignKey(CaseFile, models.CASCADE, related_name="plain_texts")
    level = models.PositiveSmallIntegerField()
    text = models.TextField()

    def __str__(self) -> str:
        return self.text


class Notice(models.Model):
    """A file that has changed for a member since they last opened it."""

    member = models.ForeignKey(Membership, models.CASCADE, related_name="+", db_index=False)
    file = models.ForeignKey(CaseFile, models.CASCADE, related_name="notices")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "file"], name="one_notice")]

    def __str__(self) -> str:
        return str(self.file)
