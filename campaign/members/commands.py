from typing import Annotated, Protocol

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from campaign.access import locked_member, member_of, require_gm
from campaign.log.writing import append
from campaign.models import Campaign, Entry, Membership, Role, User
from campaign.web.idempotency import forget_replies
from rules.fields import OneOf
from rules.inputs import Input, Payload
from rules.outcomes import to_table
from rules.problems import Refusal

A_GM_LEFT = "A GM has left. Make sure that they cannot read this channel, and then resume."

RoleName = Annotated[str, OneOf("role", {role.value: str(role.label) for role in Role})]


class InACampaign(Protocol):
    @property
    def campaign(self) -> Campaign: ...


def _usernames(context: InACampaign) -> dict[str, str]:
    names = context.campaign.members.values_list("user__username", flat=True)
    return {name: name for name in names}


Username = Annotated[str, OneOf("member of this campaign", _usernames)]


class RoleChange(Input):
    role: RoleName


def members_of(member: Membership) -> QuerySet[Membership]:
    return member.campaign.members.select_related("user")


def member_for(user: User, member_id: str) -> Membership:
    return get_object_or_404(members_of(member_of(user, _campaign_of(member_id))), pk=member_id)


def member_named(campaign: Campaign, username: str | None) -> Membership | None:
    return (
        campaign.members.select_related("user").get(user__username=username) if username else None
    )


def give_role(member: Membership, role: str, actor: User) -> Entry:
    member.role = role
    member.save(update_fields=["role"])
    text = f"{member} is now a {'GM' if member.is_gm else 'player'}."
    return append(member.campaign, actor, "change_role", [to_table(text)])


def change_role(user: User, member_id: str, payload: Payload) -> Membership:
    with locked_member(user, pk=_campaign_of(member_id)) as gm:
        member = get_object_or_404(members_of(require_gm(gm)), pk=member_id)
        role = payload.read(RoleChange).role
        if role != member.role:
            if member.is_gm:
                _step_down(member)
            give_role(member, role, user)
        return member


def remove_member(user: User, member_id: str) -> None:
    """A GM removes someone, or someone leaves. Their characters stay, with no player."""
    with locked_member(user, pk=_campaign_of(member_id)) as actor:
        member = get_object_or_404(members_of(actor), pk=member_id)
        leaving = member == actor
        if not leaving:
            require_gm(actor)
        if member.is_gm:
            _step_down(member)
        elif not leaving:
            # Otherwise the link that they still hold would let them straight back in.
            member.campaign.invites.filter(pk=member.invite_id).delete()
        text = f"{member} {'leaves' if leaving else 'is removed from'} the campaign."
        append(member.campaign, user, "remove_member", [to_table(text)])
        forget_replies(member.user_id)
        member.delete()


def _campaign_of(member_id: str) -> str:
    return get_object_or_404(Membership, pk=member_id).campaign_id


def _step_down(gm: Membership) -> None:
    if not gm.campaign.members.filter(role=Role.GM).exclude(pk=gm.pk).exists():
        raise Refusal("last_gm", "A campaign needs a GM. Make someone else one first.")
    # A GM has seen every open invite, and could come back through any of them.
    gm.campaign.invites.all().delete()
    gm.campaign.webhooks.filter(audience="gm").update(stopped=True, problem=A_GM_LEFT)
    forget_replies(gm.user_id)
