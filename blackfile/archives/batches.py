"""Long work in short transactions, since on SQLite each one keeps every campaign waiting."""

import time
from collections.abc import Iterator
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from campaign.background import breathe

HOLD_SECONDS = 0.4


def in_batches(steps: Iterator[object]) -> None:
    """Each step is taken by fetching it."""
    more = True
    while more:
        with transaction.atomic():
            deadline = time.monotonic() + HOLD_SECONDS
            more = any(time.monotonic() > deadline for _ in steps)
        breathe()


def deleting(rows: QuerySet[Any], at_once: int) -> Iterator[object]:
    while batch := list(rows.values_list("pk", flat=True)[:at_once]):
        yield rows.model.objects.filter(pk__in=batch).delete()
