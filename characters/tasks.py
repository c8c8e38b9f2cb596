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
def recover(*campaign_ids: str) -> None:
    """Each in a transaction of its own, and one that fails holds up none of the others."""
    failures = []
    for campaign_id in campaign_ids:
        try:
            # Sitting down at the table catches its clock up. It may have been deleted since.
            with suppress(Http404), unattended_table(campaign_id) as table:
                table.needs_scheduling = True
        except Exception as failure:  # noqa: BLE001
            failure.add_note(f"In campaign {campaign_id}.")
            failures.append(failure)
    if failures:
        raise ExceptionGroup("Recovery failed.", failures)
