"""Fetching a campaign on someone's behalf. One that they are not in does not exist."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet

from campaign.models import Campaign, Membership, User
from campaign.prepared import found, prepared
from rules.problems import Forbidden


@prepared
def _members(user: User, **lookup: object) -> QuerySet[Membership]:
    within = {f"campaign__{field}": value for field, value in lookup.items()}
    return Membership.objects.select_related("campaign").filter(user=user, **within).order_by()


@prepared
def _locked(**lookup: object) -> QuerySet[Campaign]:
    locking = Campaign.objects.select_for_update(of=["self"], no_key=True).filter(**lookup)
    # Fetching a model keeps `of` in force; with `values`, joined rows would be locked too.
    return locking.only("pk")[:1]


def member_where(user: User, **lookup: object) -> Membership:
    """Their place in the campaign that `lookup` finds."""
    member = found(_members(user, **lookup))
    member.user = user
    return member


def member_of(user: User, campaign_id: str) -> Membership:
    return member_where(user, pk=campaign_id)


def require_gm(member: Membership) -> Membership:
    if not member.is_gm:
        raise Forbidden("Only a GM of this campaign can do that.")
    return member


def gm_of(user: User, campaign_id: str) -> Membership:
    return require_gm(member_of(user, campaign_id))


@contextmanager
def campaign_lock(**lookup: object) -> Iterator[str]:
    """A transaction in which nobody else writes to the campaign that `lookup` finds.

    It yields only the id. A row read by the statement that waited for the lock may be stale
    in its joins, so state must be read afterwards. SQLite has no row locks: there, the
    transaction itself is exclusive.
    """
    with transaction.atomic():
        yield found(_locked(**lookup)).pk


@contextmanager
def locked_member(user: User, **lookup: object) -> Iterator[Membership]:
    with campaign_lock(members__user=user, **lookup) as campaign_id:
        yield member_of(user, campaign_id)
