import secrets
from datetime import datetime, timedelta
from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign.models.accounts import User
from campaign.models.campaigns import Campaign
from campaign.models.ids import ID_LENGTH, RandomId

INVITE_LIFETIME = timedelta(days=30)


class Role(models.TextChoices):
    PLAYER = "player", "Player"
    GM = "gm", "GM"


def new_invite_code() -> str:
    return secrets.token_hex(12)


def invite_expiry() -> datetime:
    return timezone.now() + INVITE_LIFETIME


class InviteQuerySet(models.QuerySet["Invite"]):
    def open(self) -> Self:
        return self.filter(expires_at__gt=timezone.now())


class Invite(RandomId):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invites")
    code = models.CharField(max_length=24, unique=True, default=new_invite_code)
    role = models.CharField(max_length=10, choices=Role)
    character_id = models.CharField(max_length=ID_LENGTH, blank=True, help_text="Set from above.")
    character_name = models.CharField(max_length=80, blank=True)
    expires_at = models.DateTimeField(default=invite_expiry)

    objects = InviteQuerySet.as_manager()

    class Meta:
        ordering = ["created_at"]

    def __str__(self) -> str:
        return (
            f"Invite to play {self.character_name}"
            if self.character_id
            else f"{self.get_role_display()} invite"
        )

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.code])

    @property
    def single_use(self) -> bool:
        """A whole table scans one invite, unless it carries a GM's secrets or a character."""
        return self.role == Role.GM or bool(self.character_id)


class Membership(RandomId):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role)
    invite = models.ForeignKey(Invite, models.SET_NULL, null=True, related_name="+")
    character_ids = models.JSONField(
        default=list, help_text="Whose private entries this member reads; written from above."
    )
    handout_waits = models.BooleanField(default=False, help_text="Written from above.")
    nudges = models.BigIntegerField(default=0, help_text="Open pages refresh when this changes.")

    class Meta:
        ordering = ["created_at"]
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_role_each")]

    def __str__(self) -> str:
        return self.user.username

    @property
    def is_gm(self) -> bool:
        return self.role == Role.GM

    @property
    def outline(self) -> dict[str, object]:
        """What a remembered part of a page may know of its reader."""
        return {"is_gm": self.is_gm, "campaign_id": self.campaign_id}
