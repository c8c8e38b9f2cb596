"""Each task is safe to run twice."""

from contextlib import suppress

from celery import shared_task
from django.http import Http404

from campaign.background import for_a_while
from campaign.log.search import index_a_batch
from campaign.webhooks.delivery import deliver


@shared_task
def index_log(campaign_id: str) -> None:
    with suppress(Http404):
        for_a_while(lambda: index_a_batch(campaign_id))


@shared_task
def post_to_discord(campaign_id: str) -> None:
    deliver(campaign_id)
