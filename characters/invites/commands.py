"""Making and accepting an invite, which may carry a ready-made character."""

from typing import Annotated

from pydantic import Field

from campaign.invites import MAX_INVITES, admit, find_invite
from campaign.members.commands import RoleName
from campaign.models import Invite, Membership, Role, User
from characters.models import CharacterQuerySet
from characters.players import give_to
from characters.scenes import CampaignSetting
from characters.table import gm_table, unattended_table
from rules.fields import OneOf
from rules.inputs import Input, Payload
from rules.problems import Refusal


def _unclaimed(characters: CharacterQuerySet) -> CharacterQuerySet:
    return characters.filter(kind="player", player=None, status__in=["active", "draft"])


def _on_offer(setting: CampaignSetting) -> dict[str, str]:
    return dict(_unclaimed(setting.campaign.characters.all()).values_list("pk", "name"))


class NewInvite(Input):
    role: RoleName = Role.PLAYER.value
    character: Annotated[str, OneOf("character without a player", _on_offer)] | None = Field(
        None, description="Whoever accepts plays this character."
    )


def create_invite(user: User, campaign_id: str, payload: Payload) -> Invite:
    with gm_table(user, pk=campaign_id) as table:
        new = payload.read(NewInvite, table.setting)
        if table.campaign.invites.open().count() >= MAX_INVITES:
            raise Refusal("too_many", f"At most {MAX_INVITES} invites can be open. Revoke some.")
        name = table.characters.get(pk=new.character).name if new.character else ""
        return table.campaign.invites.create(
            role=new.role, character_id=new.character or "", character_name=name
        )


def accept_invite(user: User, found: Invite) -> Membership:
    with unattended_table(found.campaign_id) as table:
        # It may have been revoked or used while this waited for the lock.
        invite = find_invite(found.code)
        member, used = admit(user, invite)
        character = _unclaimed(table.characters).filter(pk=invite.character_id).first()
        # A GM who opens the link to check it does not take the character.
        if character and (used or not member.is_gm):
            give_to(table, character, member)
            used = True
        if used and invite.single_use:
            invite.delete()
        return member
