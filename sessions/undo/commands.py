"""Undoing appends an entry for each one undone, which then shows struck through."""

import copy
from collections import defaultdict
from collections.abc import Iterator

from django.shortcuts import get_object_or_404
from pydantic import Field

from campaign.access import member_of, require_gm
from campaign.log.reading import position_of
from campaign.log.writing import WIDEST_FIRST
from campaign.models import Entry, Membership, User
from characters.table import Table, open_table
from rules.changes import Change, Document, replay, reverse
from rules.inputs import Input, Payload
from rules.outcomes import Line
from rules.phrases import counted
from rules.problems import Fault, Refusal
from rules.sheets import Sheet
from sessions.undo.planning import event_of, plan


class Undo(Input):
    also: list[str] = Field(
        [], max_length=5000, description="The ids of the later entries that you agree to undo too."
    )


def _planned(member: Membership, entry_id: str) -> tuple[list[Entry], list[Entry]]:
    """Everything to undo, and the part of it that is not the entry's own event."""
    position = position_of(entry_id, member)
    campaign = require_gm(member).campaign
    entries = plan(campaign, campaign.entries.get(position=position))
    event = event_of(entries)
    return entries, [entry for entry in entries if entry.id not in event]


def preview(user: User, entry_id: str) -> tuple[list[Entry], list[Entry], Membership]:
    member = member_of(
        user, get_object_or_404(Entry.objects.only("campaign"), id=entry_id).campaign_id
    )
    return *_planned(member, entry_id), member


def undo(user: User, entry_id: str, payload: Payload) -> tuple[list[Entry], Membership]:
    with open_table(user, entries__id=entry_id) as (table, member):
        entries, dependants = _planned(member, entry_id)
        agreed = payload.read(Undo).also
        if unagreed := [entry for entry in dependants if entry.id not in agreed]:
            refusal = Refusal(
                "has_dependants",
                f"Undoing that means undoing {counted(len(unagreed), 'later change')} too. "
                "Send their ids in “also”.",
            )
            refusal.faults += tuple(Fault("dependant", _text(e), e.id) for e in unagreed)
            raise refusal
        undos = [_undo_one(table, entry) for entry in entries]
        table.campaign.awards.filter(cause__in=entries).delete()
        table.campaign.withheld_rolls.filter(entry__in=entries).delete()
        table.needs_scheduling = True
        table.catch_up()
        return undos, member


def _text(entry: Entry) -> str:
    return str(next(line["text"] for line in entry.lines if line["text"]))


def _undo_one(table: Table, entry: Entry) -> Entry:
    campaign = table.campaign
    backwards: dict[str, list[Change]] = defaultdict(list)
    for change in entry.changes:
        backwards[change["subject"]].append(reverse(change))

    _rewind_campaign(table, backwards.pop(campaign.pk, []))
    changes = [
        change
        for rows in (campaign.sessions, campaign.encounters)
        for row in rows.filter(pk__in=backwards)
        for change in row.update(**backwards[row.pk][0]["after"])
    ]
    model, scene = table.game.sheet, table.scene
    sheets = {
        c: table.game.settle(
            model.model_validate(_replayed(c.stored, backwards[c.pk], model)), scene
        )
        for c in table.characters.filter(pk__in=backwards)
    }
    return table.record(
        "undo",
        *_mirrored(entry),
        sheets=sheets,
        changes=changes,
        subject_id=entry.subject_id,
        undoes=entry,
        undoable=False,
    )


def _replayed(document: Document, changes: list[Change], sheet: type[Sheet] = Sheet) -> Document:
    document = copy.deepcopy(document)
    for change in changes:
        replay(document, change, sheet)
    return document


def _rewind_campaign(table: Table, changes: list[Change]) -> None:
    for change in changes:
        field = change["path"][0]
        if field == "minute":
            table.campaign.clock_minutes += change["after"] - change["before"]
        else:
            table.change_clock(**{field: _replayed(table.state(), [change]).get(field)})


def _mirrored(entry: Entry) -> Iterator[Line]:
    """Each reader is told of the undo in the words in which they were told of the entry."""
    narrowest = len(WIDEST_FIRST)
    for line in entry.lines:
        if line["text"] and (width := WIDEST_FIRST.index(line["audience"])) < narrowest:
            narrowest = width
            yield Line(line["audience"], f"Undone: {line['text']}")
