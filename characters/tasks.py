"""Recovery between sessions. Each task is safe to run twice."""

from collections.abc import Iterable
from contextlib import suppress

from celery import shared_task
from django.http import Http404
from django.utils import timezone

from campaign.models import Campaign
from characters.table import unattended_table


def campaigns_due_recovery() -> Iterable[str]:
    return Campaign.objects.filter(due_at__lte=timezone.now()).values_list("pk", flat=True)


@shared_task
def recover(campaign_id: str) -> None:
    # Sitting down at the table catches its clock up. The campaign may have been deleted since.
    with suppress(Http404), unattended_table(campaign_id) as table:
        table.needs_scheduling = True
