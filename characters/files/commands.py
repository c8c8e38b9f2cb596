"""The words that go with a sheet."""

import hashlib

from pydantic import Field

from campaign.models import User
from characters.access import character_in, require_control
from characters.sheets.commands import Done
from characters.table import open_table
from rules.changes import changes_between
from rules.fields import Prose, Title
from rules.inputs import Input, Payload
from rules.outcomes import in_plain_sight, to_gm, to_owner
from rules.problems import Forbidden, Invalid, Refusal

LABELS = {
    "description": "a new description",
    "biography": "a new biography",
    "notes": "new player's notes",
    "gm_notes": "new GM's notes",
}
GMS_TO_WRITE = ("description", "gm_notes")


class FileEdit(Input):
    description: Prose | None = Field(
        None, description="Players read this once the NPC is revealed."
    )
    biography: Prose | None = Field(None, description="For the character's player and the GMs.")
    notes: Prose | None = Field(None, title="Player's notes", description="The GMs can read these.")
    gm_notes: Prose | None = Field(
        None, title="GM's notes", description="No player ever sees these."
    )
    was: Title = Field("", description="The SHA-256 of the text being replaced, to catch a clash.")


def fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def edit_file(user: User, character_id: str, payload: Payload) -> Done:
    with open_table(user, characters=character_id) as (table, member):
        character = character_in(member, character_id)
        require_control(member, character)
        edit = payload.read(FileEdit)
        after = edit.model_dump(include=set(LABELS), exclude_none=True)
        if not member.is_gm and any(field in after for field in GMS_TO_WRITE):
            raise Forbidden("Only a GM can write that.")
        if not after:
            raise Invalid.field(None, "Give a biography, notes or a description.")
        if "description" in after and character.kind != "npc":
            raise Invalid.field("description", "Only an NPC has a description.")
        before = {field: getattr(character, field) for field in after}
        if edit.was and any(fingerprint(text) != edit.was for text in before.values()):
            detail = "Someone changed this while you were writing. Copy your text, and reopen it."
            raise Refusal("stale", detail)
        for field, text in after.items():
            setattr(character, field, text)
        character.save(update_fields=list(after))
        tell = {"description": in_plain_sight, "gm_notes": to_gm}
        entry = table.record(
            "edit_file",
            *(tell.get(f, to_owner)(f"{character}'s file has {LABELS[f]}.") for f in after),
            subject=character,
            changes=changes_between(f"{character.pk}/file", before, after),
            undoable=False,
        )
        return Done(entry, character, member)
