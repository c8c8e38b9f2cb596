"""Each task is safe to run twice."""

from contextlib import suppress

from celery import Task, shared_task
from django.http import Http404

from casefiles.vaults.importing import take_a_turn


@shared_task(bind=True)
def import_vault(task: "Task[[str], None]", campaign_id: str) -> None:
    """A long import goes to the back of the queue between turns, unless it was called by hand."""
    with suppress(Http404):
        while take_a_turn(campaign_id):
            if not task.request.called_directly:
                task.delay(campaign_id)
                return
