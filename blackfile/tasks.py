"""The sweep, which finds due work in the database, whatever the broker has lost."""

import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from celery import Task, shared_task
from django.conf import settings
from django.core.management import call_command
from django.http import Http404

from blackfile.discarding import campaigns_due_discarding, discard_a_batch
from campaign.background import for_a_while
from campaign.log.search import campaigns_due_indexing
from campaign.tasks import index_log, post_to_discord
from campaign.web.idempotency import expire_keys
from campaign.webhooks.delivery import campaigns_due_posts
from casefiles.tasks import import_vault
from casefiles.uploads.orphans import sweep_orphans
from casefiles.vaults.importing import campaigns_due_imports
from characters.tasks import campaigns_due_recovery, recover
from sessions.reminders import campaigns_due_reminders
from sessions.tasks import campaigns_due_awards, grant_awards, remind

logger = logging.getLogger(__name__)


@shared_task
def discard(campaign_id: str) -> None:
    with suppress(Http404):
        for_a_while(lambda: discard_a_batch(campaign_id))


class Work(NamedTuple):
    campaigns_due: Callable[[], Iterable[str]]
    task: "Task[Any, None]"
    campaigns_at_once: int = 1


DUE_WORK = (
    Work(campaigns_due_awards, grant_awards),
    # A worker connects to Postgres afresh for each task, which costs more than a recovery does.
    Work(campaigns_due_recovery, recover, campaigns_at_once=50),
    Work(campaigns_due_reminders, remind),
    Work(campaigns_due_posts, post_to_discord),
    Work(campaigns_due_imports, import_vault),
    Work(campaigns_due_indexing, index_log),
    Work(campaigns_due_discarding, discard),
)


@shared_task
def sweep() -> None:
    for campaigns_due, task, at_once in DUE_WORK:
        due = list(campaigns_due())
        for start in range(0, len(due), at_once):
            task.delay(*due[start : start + at_once])
    # Health checks read its date.
    (settings.DATA / "last-sweep").touch()


@shared_task
def tidy() -> None:
    call_command("clearsessions")
    expire_keys()
    sweep_orphans()


def work_through_due() -> int:
    """Do what a sweep would, here and now. Returns how many campaigns failed."""
    failed = set()
    for work in DUE_WORK:
        for campaign_id in work.campaigns_due():
            try:
                work.task(campaign_id)
            except Exception:
                logger.exception("Due work failed for campaign %s.", campaign_id)
                failed.add(campaign_id)
    return len(failed)
