from typing import Annotated, Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from pydantic import Field

from campaign.access import locked_member, require_gm
from campaign.listings import stock
from campaign.log.writing import append
from campaign.models import ApiToken, Campaign, Invite, Membership, Role, User, Webhook
from campaign.web.idempotency import forget_replies
from rules.fields import Name, OneOf, key_of
from rules.inputs import Input, Payload
from rules.outcomes import to_table
from rules.problems import Invalid
from rules.registry import GAMES


class NewCampaign(Input):
    name: Name
    system: Annotated[str, OneOf("game", {key: game.title for key, game in GAMES.items()})]
    house_rules: dict[str, Any] = {}


class Deletion(Input):
    """Its characters, sessions and log go with it, for everyone. This cannot be undone."""

    name: Name = Field(title="Type the campaign's name to confirm")


def memberships_of(user: User) -> QuerySet[Membership]:
    return user.memberships.select_related("campaign").order_by("-created_at")


@transaction.atomic
def found_campaign(founder: User | None, payload: Payload) -> Campaign:
    new = payload.read(NewCampaign)
    game = GAMES[new.system]
    house = payload.inner("house_rules").read(game.house_rules)
    campaign = Campaign.objects.create(
        name=new.name, system=game.key, house_rules=house.model_dump(mode="json")
    )
    stock(campaign, game.first_library())
    if founder:
        Membership.objects.create(campaign=campaign, user=founder, role=Role.GM)
    append(campaign, founder, "open_campaign", [to_table(f"The file on {new.name} is opened.")])
    return campaign


def delete_campaign(user: User, campaign_id: str, payload: Payload) -> None:
    with locked_member(user, pk=campaign_id) as member:
        campaign = require_gm(member).campaign
        if key_of(payload.read(Deletion).name) != key_of(campaign.name):
            raise Invalid.field("name", f"That is not its name. Type “{campaign.name}”.")
        for each in campaign.members.all():
            forget_replies(each.user_id)
        # Years of play would hold the database too long, so a sweep clears the rest away.
        for way_in in (Membership, Invite, ApiToken, Webhook):
            way_in.objects.filter(campaign=campaign).delete()
        campaign.due_at, campaign.discard_at = None, timezone.now()
        campaign.save(update_fields=["due_at", "discard_at"])
