"""Blind and secret rolls wait here until the GM reveals or discards them."""

from typing import Literal

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from campaign.access import require_gm
from campaign.models import Entry, Membership, User
from characters.models import WithheldRoll
from characters.table import Table, open_table
from rules.changes import replayed
from rules.outcomes import Line, Outcome, to_gm

Verdict = Literal["reveal", "discard"]


def waiting(member: Membership) -> QuerySet[WithheldRoll]:
    return require_gm(member).campaign.withheld_rolls.select_related("entry")


def decide(user: User, roll_id: str, verdict: Verdict) -> tuple[Entry, Membership]:
    # To a player, a roll that waits does not exist.
    lookup = {"withheld_rolls": roll_id, "members__role": "gm"}
    with open_table(user, **lookup) as (table, member):
        return settle_roll(table, get_object_or_404(waiting(member), pk=roll_id), verdict), member


def settle_roll(table: Table, roll: WithheldRoll, verdict: Verdict) -> Entry:
    character, flags = table.characters.get(pk=roll.character_id), tuple(roll.entry.flags)
    roll.delete()
    if verdict == "discard":
        return table.record(
            "discard_roll", to_gm(f"Discarded: {roll}"), subject=character, cause=roll.entry
        )
    model = table.game.sheet
    sheet = model.model_validate(replayed(character.stored, roll.changes, model))
    first, *rest = (Line(**line) for line in roll.lines)
    told = Line(first.audience, f"Revealed: {first.text}", first.result)
    # The skill that was rolled may have been taken off the sheet since.
    outcome = Outcome(sheet if sheet.is_sound() else character.sheet, told, *rest, flags=flags)
    return table.apply("reveal_roll", character, outcome, cause=roll.entry)
