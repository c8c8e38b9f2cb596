"""Telling every web process that a campaign has new entries. Only its id travels."""

import asyncio
import logging
from functools import cache

import redis
import redis.asyncio
from django.conf import settings
from django.db import transaction

from campaign.background import hand_off
from campaign.live.hub import POLL_SECONDS, hub

logger = logging.getLogger(__name__)

CHANNEL = "blackfile.entries"


def announce(campaign_id: str) -> None:
    transaction.on_commit(lambda: hub.wake(campaign_id))
    if settings.REDIS_URL:
        hand_off(_publish, campaign_id)


@cache
def _client() -> redis.Redis:
    return redis.Redis.from_url(settings.REDIS_URL, **settings.REDIS_TIMEOUTS)


def _publish(campaign_id: str) -> None:
    _client().publish(CHANNEL, campaign_id)


async def relay_from_redis() -> None:
    while settings.REDIS_URL:
        client = redis.asyncio.Redis.from_url(
            settings.REDIS_URL, health_check_interval=10, **settings.REDIS_TIMEOUTS
        )
        try:
            async with client, client.pubsub(ignore_subscribe_messages=True) as channel:
                await channel.subscribe(CHANNEL)
                while True:
                    if message := await channel.get_message(timeout=10):
                        hub.wake(message["data"].decode())
        except (redis.RedisError, OSError) as error:
            logger.warning("Redis is away, so screens update by polling: %s", error)
            await asyncio.sleep(POLL_SECONDS * 5)
