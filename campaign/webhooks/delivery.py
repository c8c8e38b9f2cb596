"""Posting in order, one worker to a webhook. No lock is held while Discord is waited for."""

import time
from collections.abc import Iterable
from datetime import timedelta
from functools import partial
from http import HTTPStatus
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from campaign.background import for_a_while
from campaign.live.nudges import nudge_gms
from campaign.models import Entry, Webhook
from campaign.webhooks import discord
from campaign.webhooks.messages import Message, next_message

LEASE = timedelta(seconds=30)
MOST_FAILURES = 10
FIRST_RETRY_SECONDS = 5
LONGEST_PAUSE_SECONDS = 2
"""A longer wait is left to the sweep, so that the worker is free meanwhile."""


def _due() -> QuerySet[Webhook]:
    newer = Entry.objects.filter(campaign=OuterRef("campaign"), position__gt=OuterRef("through"))
    behind = Exists(newer.filter(audience="table")) | (Q(audience="gm") & Exists(newer))
    return Webhook.objects.filter(behind, stopped=False, not_before__lte=timezone.now())


def campaigns_due_posts() -> Iterable[str]:
    return _due().values_list("campaign", flat=True).distinct()


def deliver(campaign_id: str) -> None:
    for webhook_id in _due().filter(campaign=campaign_id).values_list("pk", flat=True):
        for_a_while(partial(_send_one, webhook_id))


def _send_one(webhook_id: int) -> bool:
    """Whether to go straight on."""
    held_until = timezone.now() + LEASE
    if not _due().filter(pk=webhook_id).update(not_before=held_until):
        return False
    # If it is replaced, removed or stopped meanwhile, this finds nothing.
    held = Webhook.objects.filter(pk=webhook_id, not_before=held_until, stopped=False)
    if not (webhook := held.first()) or not (message := next_message(webhook)):
        return False
    answer = discord.post(webhook.secret_path, message.content)
    changes, wait = _what_follows(webhook, message, answer)
    held.update(**changes, not_before=timezone.now() + timedelta(seconds=wait))
    if webhook.problem or changes.get("problem"):
        nudge_gms(webhook.campaign_id)
    if wait <= LONGEST_PAUSE_SECONDS:
        time.sleep(wait)
    return wait <= LONGEST_PAUSE_SECONDS


def _what_follows(
    webhook: Webhook, message: Message, answer: discord.Answer
) -> tuple[dict[str, Any], float]:
    status = answer.status
    passed = {"through": message.through, "pieces_sent": message.pieces_sent, "failures": 0}
    if status in (HTTPStatus.OK, HTTPStatus.NO_CONTENT):
        return passed | {"problem": "", "delivered_at": timezone.now()}, answer.wait
    if status == HTTPStatus.BAD_REQUEST:
        # A server's word filter can refuse one message, which must not hold up the rest.
        return passed | {"problem": "Discord refused a message (400), so it was left out."}, 0
    if status is not None and status != HTTPStatus.TOO_MANY_REQUESTS and status < 500:
        problem = f"Discord answered {status}. The webhook may have been deleted: make a new one."
        return {"stopped": True, "problem": problem}, 0
    failures = webhook.failures + 1
    problem = f"Discord answered {status}." if status else "Discord did not answer."
    backoff = answer.wait or FIRST_RETRY_SECONDS * 2**webhook.failures
    if failures < MOST_FAILURES:
        return {"failures": failures, "problem": problem}, backoff
    return {"stopped": True, "problem": f"{problem} It was tried {failures} times."}, answer.wait
