from datetime import datetime
from typing import Annotated, Literal

from django.db.models import Max
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.crypto import salted_hmac
from pydantic import Field
from typing_extensions import TypedDict

from campaign.access import locked_member, require_gm
from campaign.background import hand_off
from campaign.log.writing import append
from campaign.models import Campaign, Membership, User, Webhook
from campaign.tasks import post_to_discord
from campaign.webhooks.discord import secret_path_in
from campaign.webhooks.messages import unsent
from rules.inputs import Input, Payload
from rules.outcomes import to_gm, to_table
from rules.problems import Invalid, Refusal

AUDIENCES = {"table": "What the table sees", "gm": "What the GM sees"}
MOST_COUNTED = 1000


class Connection(Input):
    """In Discord, open a channel's settings, then Integrations and Webhooks, and copy a URL."""

    url: str = Field(max_length=500, title="Webhook URL", description="It is never shown again.")


class Resumption(Input):
    skip: bool = Field(False, description="Leave out what has piled up.")


class WebhookView(TypedDict):
    audience: str
    fingerprint: Annotated[str, Field(description="It changes when the URL does.")]
    status: Literal["ok", "retrying", "stopped"]
    problem: str
    waiting: int
    delivered_at: datetime | None
    retries_at: datetime | None


def webhook_view(webhook: Webhook) -> WebhookView:
    retrying = bool(webhook.failures) and not webhook.stopped
    digest = salted_hmac("blackfile.webhook", webhook.secret_path, algorithm="sha256")
    return {
        "audience": webhook.audience,
        "fingerprint": digest.hexdigest()[:16],
        "status": "stopped" if webhook.stopped else "retrying" if retrying else "ok",
        "problem": webhook.problem,
        "waiting": unsent(webhook)[:MOST_COUNTED].count(),
        "delivered_at": webhook.delivered_at,
        "retries_at": webhook.not_before if retrying else None,
    }


def webhooks_of(member: Membership) -> list[WebhookView]:
    return [webhook_view(each) for each in require_gm(member).campaign.webhooks.order_by("pk")]


def webhook_of(member: Membership, audience: str) -> Webhook:
    return get_object_or_404(require_gm(member).campaign.webhooks, audience=audience)


def connect(user: User, campaign_id: str, audience: str, payload: Payload) -> Webhook:
    """It starts from now, with an entry that shows whether it works."""
    with locked_member(user, pk=campaign_id) as member:
        if audience not in AUDIENCES:
            raise Http404
        campaign = require_gm(member).campaign
        if not (path := secret_path_in(payload.read(Connection).url)):
            detail = "Give a Discord webhook's URL. It starts https://discord.com/api/webhooks/."
            raise Invalid.field("url", detail)
        campaign.webhooks.filter(audience=audience).delete()
        if campaign.webhooks.filter(secret_path=path).exists():
            detail = "The table and the GM need a channel each, or players would read your secrets."
            raise Refusal("same_channel", detail)
        webhook = campaign.webhooks.create(
            audience=audience, secret_path=path, through=_newest(campaign)
        )
        _note(campaign, user, audience, "now goes to Discord")
        return webhook


def disconnect(user: User, campaign_id: str, audience: str) -> None:
    with locked_member(user, pk=campaign_id) as member:
        webhook_of(member, audience).delete()
        _note(member.campaign, user, audience, "no longer goes to Discord")


def resume(user: User, campaign_id: str, audience: str, payload: Payload) -> Webhook:
    with locked_member(user, pk=campaign_id) as member:
        webhook, skip = webhook_of(member, audience), payload.read(Resumption).skip
        if not (webhook.stopped or webhook.failures):
            raise Refusal("not_stopped", "That webhook is working.")
        if skip:
            webhook.through, webhook.pieces_sent = _newest(member.campaign), 0
        webhook.stopped, webhook.failures, webhook.problem = False, 0, ""
        webhook.not_before = timezone.now()
        webhook.save()
        hand_off(post_to_discord.delay, campaign_id)
        return webhook


def _newest(campaign: Campaign) -> int:
    return campaign.entries.aggregate(newest=Max("position"))["newest"] or 0


def _note(campaign: Campaign, user: User, audience: str, news: str) -> None:
    campaign.has_webhooks = campaign.webhooks.exists()
    campaign.save(update_fields=["has_webhooks"])
    tell = to_gm if audience == "gm" else to_table
    append(campaign, user, "webhook", [tell(f"{AUDIENCES[audience]} in {campaign} {news}.")])
