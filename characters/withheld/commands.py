"""Blind and secret rolls wait here until the GM reveals or discards them."""

from typing import Annotated, Literal

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from pydantic import Field

from campaign.access import require_gm
from campaign.log.reading import EntryView, entry_view
from campaign.models import Entry, Membership, User
from characters.models import WithheldRoll
from characters.table import Table, open_table
from rules.changes import replayed
from rules.inputs import Input, Payload
from rules.outcomes import Line, Outcome, to_gm

Verdict = Literal["reveal", "discard"]
REVEALED = "Revealed: "


class Decision(Input):
    verdict: Verdict
    rolls: list[Annotated[str, Field(pattern=r"^[0-9a-f]+$")]] = Field(max_length=500)


def waiting(member: Membership) -> QuerySet[WithheldRoll]:
    return require_gm(member).campaign.withheld_rolls.select_related("entry")


def decide(user: User, roll_id: str, verdict: Verdict) -> tuple[Entry, Membership]:
    # To a player, a roll that waits does not exist.
    lookup = {"withheld_rolls": roll_id, "members__role": "gm"}
    with open_table(user, **lookup) as (table, member):
        return settle_roll(table, get_object_or_404(waiting(member), pk=roll_id), verdict), member


def decide_on_many(user: User, campaign_id: str, payload: Payload) -> list[EntryView]:
    """Only those that are named, so that a roll made a moment ago is not revealed unread."""
    with open_table(user, pk=campaign_id) as (table, member):
        rolls, decision = waiting(member), payload.read(Decision)
        named = rolls.filter(pk__in=decision.rolls)
        return [entry_view(settle_roll(table, roll, decision.verdict), member) for roll in named]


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
    told = Line(first.audience, REVEALED + first.text, first.result)
    # The skill that was rolled may have been taken off the sheet since.
    outcome = Outcome(sheet if sheet.is_sound() else character.sheet, told, *rest, flags=flags)
    return table.apply("reveal_roll", character, outcome, cause=roll.entry)
