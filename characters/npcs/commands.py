from pydantic import Field

from campaign.access import require_gm
from campaign.models import Membership, User
from characters.access import character_in, require_control
from characters.creation.commands import MAX_COPIES, add_npcs, numbered
from characters.files.portraits import discard_unused_portraits
from characters.models import Character
from characters.table import open_table
from rules.inputs import Input, Payload
from rules.outcomes import to_gm, to_owner
from rules.problems import Refusal


class Copies(Input):
    """Copies are numbered, unhurt and hidden, with the same gear, portrait and notes."""

    count: int = Field(1, ge=1, le=MAX_COPIES, title="How many more")


def copy_npc(user: User, character_id: str, payload: Payload) -> list[Character]:
    with open_table(user, characters=character_id) as (table, member):
        npc = character_in(member, character_id)
        require_gm(member)
        count = payload.read(Copies).count
        if npc.kind != "npc":
            raise Refusal("not_an_npc", "Only an NPC can be copied.")
        return add_npcs(
            table,
            table.game.copy(npc.sheet, table.scene),
            numbered(table, npc.name, count, first=2),
            description=npc.description,
            gm_notes=npc.gm_notes,
            portrait_id=npc.portrait_id,
        )


def delete_character(user: User, character_id: str) -> Membership:
    with open_table(user, characters=character_id) as (table, member):
        character = character_in(member, character_id)
        require_control(member, character)
        if character.kind != "npc" and character.status != "draft":
            raise Refusal("in_play", f"{character} has a history. Retire them instead.")
        if character.in_encounter:
            raise Refusal("in_encounter", f"Take {character} out of the encounter first.")
        tell = to_gm if character.kind == "npc" else to_owner
        table.record("delete", tell(f"{character} is deleted."), subject=character)
        character.seat(None)
        character.delete()
        discard_unused_portraits(table.campaign)
        table.needs_scheduling = True
        return member
