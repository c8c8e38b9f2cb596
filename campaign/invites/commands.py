from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from campaign.access import campaign_lock, locked_member, require_gm
from campaign.log.writing import append
from campaign.members.commands import RoleName, give_role
from campaign.models import Invite, Membership, Role, User
from rules.inputs import Input, Payload
from rules.outcomes import to_table


class NewInvite(Input):
    role: RoleName = Role.PLAYER.value


def open_invites(member: Membership) -> QuerySet[Invite]:
    return Invite.objects.open().filter(campaign=require_gm(member).campaign)


def find_invite(code: str) -> Invite:
    return get_object_or_404(Invite.objects.open().select_related("campaign"), code=code.lower())


def create_invite(user: User, campaign_id: str, payload: Payload) -> Invite:
    with locked_member(user, pk=campaign_id) as member:
        campaign = require_gm(member).campaign
        return campaign.invites.create(role=payload.read(NewInvite).role)


def revoke_invite(user: User, code: str) -> None:
    with locked_member(user, invites__code=code) as member:
        open_invites(member).filter(code=code).delete()


def accept_invite(user: User, code: str) -> Membership:
    """Accepting twice changes nothing, and a GM is never demoted by a player's invite."""
    with campaign_lock(invites__code=code.lower()):
        invite = find_invite(code)
        member, is_new = invite.campaign.members.get_or_create(
            user=user, defaults={"role": invite.role, "invite": invite}
        )
        if is_new:
            text = f"{user} joins as a {'GM' if member.is_gm else 'player'}."
            append(invite.campaign, user, "join", [to_table(text)])
        elif invite.role == Role.GM and not member.is_gm:
            give_role(member, Role.GM, user)
        else:
            return member
        if invite.single_use:
            invite.delete()
        return member
