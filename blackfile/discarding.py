"""Clearing away a campaign that was deleted, or whose import failed. Nobody can reach it by now."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from campaign.access import campaign_lock
from campaign.background import for_a_moment
from campaign.models import Campaign, Entry, LogWord
from casefiles.models import CaseFile
from characters.models import Character


def campaigns_due_discarding() -> Iterable[str]:
    return Campaign.objects.filter(discard_at__lte=timezone.now()).values_list("pk", flat=True)


def discard_a_batch(campaign_id: str) -> bool:
    """Whether there is more to do."""
    with campaign_lock(pk=campaign_id, discard_at__isnull=False):
        return for_a_moment(_deleting_all(campaign_id))


def _deleting_all(campaign_id: str) -> Iterator[object]:
    # Newest first, because an undo refers to an earlier entry.
    yield from _deleting(Entry.objects.filter(campaign=campaign_id).order_by("-position"), 500)
    yield from _deleting(LogWord.objects.filter(campaign=campaign_id), 900)
    yield from _deleting(CaseFile.objects.filter(campaign=campaign_id).order_by(), 10)
    yield from _deleting(Character.objects.filter(campaign=campaign_id).order_by(), 100)
    Campaign.objects.filter(pk=campaign_id).delete()


def _deleting(rows: QuerySet[Any], at_once: int) -> Iterator[object]:
    while batch := list(rows.values_list("pk", flat=True)[:at_once]):
        yield rows.model.objects.filter(pk__in=batch).delete()
