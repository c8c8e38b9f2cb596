"""Who plays a character."""

from typing import Annotated

from pydantic import Field

from campaign.access import require_gm
from campaign.models import Campaign, Membership, User
from characters.access import character_in
from characters.models import Character
from characters.sheets.commands import Done
from characters.table import open_table
from rules.fields import OneOf
from rules.inputs import Input, Payload
from rules.outcomes import to_table
from rules.problems import Refusal


def _usernames(campaign: Campaign) -> dict[str, str]:
    return {name: name for name in campaign.members.values_list("user__username", flat=True)}


Username = Annotated[str, OneOf("member of this campaign", _usernames)]


class HandOver(Input):
    """The new player sees the whole sheet and its history; the old one no longer does."""

    player: Username | None = Field(None, description="Blank leaves it with the GM.")


def member_named(campaign: Campaign, username: str | None) -> Membership | None:
    members = campaign.members.select_related("user")
    return members.get(user__username=username) if username else None


def seat(character: Character, player: Membership | None) -> None:
    """Set the player, and with it who reads the character's private entries."""
    if old := character.player:
        old.character_ids = [pk for pk in old.character_ids if pk != character.pk]
        old.save(update_fields=["character_ids"])
    if player:
        player.character_ids = [*player.character_ids, character.pk]
        player.save(update_fields=["character_ids"])
    character.player = player


def hand_over(user: User, character_id: str, payload: Payload) -> Done:
    with open_table(user, characters=character_id) as (table, member):
        character = character_in(member, character_id)
        require_gm(member)
        player = member_named(table.campaign, payload.read(HandOver, table.campaign).player)
        if character.kind == "npc":
            raise Refusal("not_a_player_character", f"{character} is an NPC, which the GM plays.")
        if player != character.player:
            seat(character, player)
            character.save(update_fields=["player"])
        line = to_table(f"{character} is now played by {player or 'the GM'}.")
        return Done(table.record("hand_over", line, subject=character), character, member)
