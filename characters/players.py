"""Who plays a character."""

from pydantic import Field

from campaign.access import require_gm
from campaign.members.commands import Username, member_named
from campaign.models import Entry, Membership, User
from characters.access import character_in
from characters.models import Character
from characters.sheets.commands import Done
from characters.table import Table, open_table
from rules.inputs import Input, Payload
from rules.outcomes import to_table
from rules.problems import Refusal


class HandOver(Input):
    """The new player sees the whole sheet and its history; the old one no longer does."""

    player: Username | None = Field(None, description="Blank leaves it with the GM.")


def hand_over(user: User, character_id: str, payload: Payload) -> Done:
    with open_table(user, characters=character_id) as (table, member):
        character = character_in(member, character_id)
        require_gm(member)
        player = member_named(table.campaign, payload.read(HandOver, member).player)
        if character.kind == "npc":
            raise Refusal("not_a_player_character", f"{character} is an NPC, which the GM plays.")
        return Done(give_to(table, character, player), character, member)


def give_to(table: Table, character: Character, player: Membership | None) -> Entry:
    changes = character.seat(player)
    character.save(update_fields=["player"])
    line = to_table(f"{character} is now played by {player or 'the GM'}.")
    return table.record("hand_over", line, subject=character, changes=changes)
