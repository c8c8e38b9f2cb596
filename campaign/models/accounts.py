import hashlib
import unicodedata
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractBaseUser, BaseUserManager
from django.contrib.sessions.base_session import AbstractBaseSession
from django.core.validators import RegexValidator
from django.db import models

from campaign.models.ids import RandomId


def username_key(username: str) -> str:
    """Phones capitalise and add spaces, and the two databases disagree about non-ASCII case."""
    return " ".join(unicodedata.normalize("NFKC", username).casefold().split())


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(key=username_key(username or ""))


class User(RandomId, AbstractBaseUser):
    username = models.CharField(
        "name",
        max_length=60,
        unique=True,
        validators=[
            RegexValidator(r"^\w[\w .'’@+-]*\Z", "Use letters, digits, spaces and . ' @ + - only.")
        ],
    )
    key = models.TextField(unique=True, editable=False)
    is_admin = models.BooleanField(default=False)

    calendar_digest = models.CharField(max_length=64, blank=True, db_index=True)

    watched = False
    """A GM is looking through this user's eyes, so what is private to them is left out."""

    USERNAME_FIELD = "username"

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        constraints = [
            # Two people racing through the set-up link cannot both win.
            models.UniqueConstraint(
                fields=["is_admin"], condition=models.Q(is_admin=True), name="one_admin"
            )
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.key = username_key(self.username)
        super().save(*args, **kwargs)


class ApiToken(RandomId):
    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    digest = models.CharField(max_length=64, unique=True)
    name = models.CharField(max_length=80, default="Command line")
    campaign = models.ForeignKey(
        "Campaign", models.CASCADE, null=True, related_name="+", help_text="None reaches them all."
    )
    read_only = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name

    @property
    def is_limited(self) -> bool:
        return self.read_only or self.campaign_id is not None

    @staticmethod
    def digest_of(secret: str) -> str:
        return hashlib.sha256(secret.encode()).hexdigest()


class SignIn(AbstractBaseSession):
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
