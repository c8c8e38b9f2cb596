"""Reminders, and awards at a session's end. Each task is safe to run twice."""

from collections.abc import Iterable
from contextlib import suppress

from celery import shared_task
from django.http import Http404

from characters.table import unattended_table
from sessions.free_xp.commands import grant_due_awards
from sessions.models import Award
from sessions.reminders import send_reminders


def campaigns_due_awards() -> Iterable[str]:
    due = Award.objects.filter(campaign__discard_at=None)
    return due.values_list("campaign", flat=True).distinct()


@shared_task
def grant_awards(campaign_id: str) -> None:
    with suppress(Http404), unattended_table(campaign_id) as table:
        grant_due_awards(table)


@shared_task
def remind(campaign_id: str) -> None:
    with suppress(Http404):
        send_reminders(campaign_id)
