from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from campaign.access import locked_member, require_gm
from campaign.log.writing import append
from campaign.members.commands import give_role
from campaign.models import Invite, Membership, Role, User
from rules.outcomes import to_table


def open_invites(member: Membership) -> QuerySet[Invite]:
    return Invite.objects.open().filter(campaign=require_gm(member).campaign)


def find_invite(code: str) -> Invite:
    return get_object_or_404(Invite.objects.open().select_related("campaign"), code=code.lower())


def revoke_invite(user: User, code: str) -> None:
    with locked_member(user, invites__code=code) as member:
        open_invites(member).filter(code=code).delete()


def admit(user: User, invite: Invite) -> tuple[Membership, bool]:
    """The membership, and whether the invite made a difference. The caller holds the lock.

    Accepting twice changes nothing, and a player's invite never demotes a GM.
    """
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
