from collections.abc import Iterable

from django.db.models import F

from campaign.live.fanout import announce
from campaign.models import Membership, Role


def nudge(campaign_id: str, members: Iterable[Membership]) -> None:
    """Make their open pages fetch themselves again, for a change that is not in the log."""
    if ids := [member.pk for member in members]:
        Membership.objects.filter(pk__in=ids).update(nudges=F("nudges") + 1)
        announce(campaign_id)


def nudge_gms(campaign_id: str, *, also: Iterable[Membership] = ()) -> None:
    nudge(campaign_id, [*also, *Membership.objects.filter(campaign=campaign_id, role=Role.GM)])
