from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from campaign.access import locked_member, require_gm
from campaign.log.writing import append
from campaign.members.commands import give_role
from campaign.models import Invite, Membership, Role, User
from campaign.web.rates import WRONG_INVITES, address_of
from rules.outcomes import to_table
from rules.problems import Refusal

MAX_MEMBERS = 200
MAX_INVITES = 200


def open_invites(member: Membership) -> QuerySet[Invite]:
    return Invite.objects.open().filter(campaign=require_gm(member).campaign)


def find_invite(code: str) -> Invite:
    return get_object_or_404(Invite.objects.open().select_related("campaign"), code=code.lower())


def try_invite(request: HttpRequest, code: str) -> Invite:
    """For a code that anyone may have typed, or guessed."""
    WRONG_INVITES.check(address := address_of(request))
    try:
        return find_invite(code)
    except Http404:
        WRONG_INVITES.spend_if_new(address, code)
        raise


def revoke_invite(user: User, code: str) -> None:
    with locked_member(user, invites__code=code) as member:
        open_invites(member).filter(code=code).delete()


def admit(user: User, invite: Invite) -> tuple[Membership, bool]:
    """The membership, and whether the invite made a difference. The caller holds the lock.

    Accepting twice changes nothing, and a player's invite never demotes a GM.
    """
    if invite.campaign.members.exclude(user=user).count() >= MAX_MEMBERS:
        raise Refusal("too_many", f"A campaign holds at most {MAX_MEMBERS} people.")
    member, is_new = invite.campaign.members.get_or_create(
        user=user, defaults={"role": invite.role, "invite": invite}
    )
    promoted = invite.role == Role.GM and not member.is_gm
    if is_new:
        text = f"{user} joins as a {'GM' if member.is_gm else 'player'}."
        append(invite.campaign, user, "join", [to_table(text)])
    elif promoted:
        give_role(member, Role.GM, user)
    return member, is_new or promoted
