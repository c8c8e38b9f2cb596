import secrets

from django.db import models
from django.utils import timezone

ID_LENGTH = 20


def new_id() -> str:
    return secrets.token_hex(ID_LENGTH // 2)


class RandomId(models.Model):
    """Ids are random, so that no gap between two of them betrays a hidden thing."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        abstract = True
