"""Which campaign an address is about."""

from collections.abc import Mapping

from django.http import Http404
from django.shortcuts import get_object_or_404

from campaign.models import Campaign, Membership, Role, User

LOOKUPS = {
    "campaign_id": "pk",
    "character_id": "characters",
    "encounter_id": "encounters",
    "entry_id": "entries__id",
    "file_id": "files",
    "handout_id": "handouts",
    "import_id": "vault_imports",
    "member_id": "members",
    "roll_id": "withheld_rolls",
    "session_id": "sessions",
    "upload_id": "uploads",
    "code": "invites__code",
}


def campaign_lookup(ids: Mapping[str, object]) -> dict[str, object]:
    """Empty for an address that names nothing in a campaign."""
    return {LOOKUPS[name]: value for name, value in ids.items() if name in LOOKUPS}


def is_about(campaign_id: str, ids: Mapping[str, object]) -> bool:
    if "campaign_id" in ids:
        return ids["campaign_id"] == campaign_id
    lookup = campaign_lookup(ids)
    return bool(lookup) and Campaign.objects.filter(pk=campaign_id, **lookup).exists()


def watched_member(gm: User, member_id: str) -> Membership:
    members = Membership.objects.filter(campaign__members__user=gm, campaign__members__role=Role.GM)
    player = get_object_or_404(members.select_related("user", "campaign"), pk=member_id)
    player.user.watched = True
    return player


def seen_through(gm: User, member_id: str, ids: Mapping[str, object]) -> Membership:
    """The member as whom a GM may look at this address. Nothing else of theirs is reachable."""
    player = watched_member(gm, member_id)
    if not is_about(player.campaign_id, ids):
        raise Http404
    return player
