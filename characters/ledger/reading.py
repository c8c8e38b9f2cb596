"""A character's XP, entry by entry. It is a view of the log, so it adds up to the pools."""

from django.db.models import QuerySet
from typing_extensions import TypedDict

from campaign.log.reading import EntryView, entries_for, entry_view, position_of
from campaign.models import Entry, Membership
from campaign.prepared import Varying, prepared
from characters.access import require_control
from characters.models import Character
from rules.changes import difference, pools_in

PAGE_SIZE = 100


class Sum(TypedDict):
    pool: str
    label: str
    amount: int


class LedgerRow(TypedDict):
    entry: EntryView
    moves: list[Sum]


class LedgerView(TypedDict):
    pools: list[Sum]
    results: list[LedgerRow]
    older: str | None


@prepared
def _moving_xp(member: Membership, character_id: str, before: int | None) -> QuerySet[Entry]:
    entries = entries_for(member).defer(None).filter(subject_id=character_id, moves_xp=True)
    older = entries if before is None else entries.filter(position__lt=before)
    return older.order_by("-position")[: PAGE_SIZE + 1]


def ledger(character: Character, member: Membership, before: str = "") -> LedgerView:
    """Newest first."""
    require_control(member, character)
    sheet = character.sheet
    found = _moving_xp(
        member, character.pk, Varying(position_of(before, member)) if before else None
    )

    def summed(path: list[str], amount: int) -> Sum:
        return {"pool": path[-1], "label": sheet.label(path[-1]), "amount": amount}

    rows: list[LedgerRow] = [
        {
            "entry": entry_view(entry, member),
            "moves": [
                summed(change["path"], difference(change))
                for change in entry.changes
                if change["subject"] == character.pk and change["path"][0] in sheet.pools
            ],
        }
        for entry in found[:PAGE_SIZE]
    ]
    held = sorted(pools_in(character.stored, type(sheet)))
    return {
        "pools": [summed(path, amount) for path, amount in held if amount],
        "results": rows,
        "older": rows[-1]["entry"]["id"] if len(found) > PAGE_SIZE else None,
    }
