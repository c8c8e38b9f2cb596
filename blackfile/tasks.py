"""The sweep, which finds due work in the database, whatever the broker has lost."""

import logging

from celery import shared_task
from django.conf import settings
from django.core.management import call_command

from blackfile.archives.importing import discard_abandoned_imports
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

DUE_WORK = (
    (campaigns_due_awards, grant_awards),
    (campaigns_due_recovery, recover),
    (campaigns_due_reminders, remind),
    (campaigns_due_posts, post_to_discord),
    (campaigns_due_imports, import_vault),
    (campaigns_due_indexing, index_log),
)


@shared_task
def sweep() -> None:
    for campaigns_due, task in DUE_WORK:
        for campaign_id in campaigns_due():
            task.delay(campaign_id)
    # Health checks read its date.
    (settings.DATA / "last-sweep").touch()


@shared_task
def tidy() -> None:
    call_command("clearsessions")
    expire_keys()
    discard_abandoned_imports()
    sweep_orphans()


def work_through_due() -> int:
    """Do what a sweep would, here and now. Returns how many campaigns failed."""
    failed = set()
    for campaigns_due, task in DUE_WORK:
        for campaign_id in campaigns_due():
            try:
                task(campaign_id)
            except Exception:
                logger.exception("Due work failed for campaign %s.", campaign_id)
                failed.add(campaign_id)
    return len(failed)
