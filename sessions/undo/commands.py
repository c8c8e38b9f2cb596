"""Undoing appends an entry for each one undone, which then shows struck through."""

from collections import defaultdict
from collections.abc import Iterator

from django.db.models import F
from pydantic import Field

from campaign.access import require_gm
from campaign.log.reading import position_of
from campaign.log.writing import WIDEST_FIRST
from campaign.models import Entry, Membership, User
from characters.charts.reading import forget_charts
from characters.models import SEAT
from characters.table import Table, open_table
from rules.changes import Change, replayed, reverse
from rules.inputs import Input, Payload
from rules.outcomes import Line
from rules.phrases import counted
from rules.problems import Fault, Refusal
from sessions.undo.planning import event_of, plan, set_running_by


class Undo(Input):
    also: list[str] = Field(
        [], max_length=5000, description="The ids of the later entries that you agree to undo too."
    )


def _entry_for(member: Membership, entry_id: str) -> Entry:
    position = position_of(entry_id, member)
    return require_gm(member).campaign.entries.get(position=position)


def _planned(table: Table, target: Entry) -> tuple[list[Entry], list[Entry]]:
    """Everything to undo, and the part of it that is not the entry's own event."""
    entries = plan(table.campaign, target)
    event = event_of(entries)
    return entries, [entry for entry in entries if entry.id not in event]


def preview(user: User, entry_id: str) -> tuple[list[Entry], list[Entry], Membership]:
    with open_table(user, entries__id=entry_id) as (table, member):
        return *_planned(table, _entry_for(member, entry_id)), member


def undo(user: User, entry_id: str, payload: Payload) -> tuple[list[Entry], Membership]:
    # Recovery that is due is saved first: a refusal would roll it back, and list ids that are gone.
    with open_table(user, entries__id=entry_id) as (_, member):
        target, agreed = _entry_for(member, entry_id), payload.read(Undo).also
    with open_table(user, entries__id=entry_id) as (table, member):
        require_gm(member)
        entries, dependants = _planned(table, target)
        if unagreed := [entry for entry in dependants if entry.id not in agreed]:
            refusal = Refusal(
                "has_dependants",
                f"Undoing that means undoing {counted(len(unagreed), 'later change')} too. "
                "Send their ids in “also”.",
            )
            refusal.faults += tuple(Fault("dependant", _text(e), e.id) for e in unagreed)
            raise refusal
        unplanned = _made_by_starting(table, entries)
        undos = [_undo_one(table, entry) for entry in entries]
        table.campaign.sessions.filter(pk__in=unplanned).delete()
        table.campaign.awards.filter(cause__in=entries).delete()
        table.campaign.withheld_rolls.filter(entry__in=entries).delete()
        forget_charts(table.campaign, since=entries[-1])
        table.needs_scheduling = True
        table.catch_up()
        return undos, member


def _made_by_starting(table: Table, entries: list[Entry]) -> list[str]:
    """Sessions that would be left as plans that nobody made, and that hold nothing."""
    started = [c["subject"] for e in entries if e.action == "start_session" for c in e.changes]
    bare = table.campaign.sessions.filter(pk__in=started, starts_at=None, place="", prep="")
    return list(bare.filter(created_at=F("started_at")).values_list("pk", flat=True))


def _text(entry: Entry) -> str:
    return str(next(line["text"] for line in entry.lines if line["text"]))


def _undo_one(table: Table, entry: Entry) -> Entry:
    campaign, backwards = table.campaign, _backwards(table, entry)
    was_open = campaign.encounter_open
    campaign.clock_minutes -= set_running_by(campaign, entry, table.now)
    _rewind_campaign(table, backwards.pop(campaign.pk, []))
    changes = [
        change
        for rows in (campaign.sessions, campaign.encounters)
        for row in rows.filter(pk__in=backwards)
        for change in row.update(**backwards[row.pk][0]["after"])
    ]
    changes += _reseat(table, backwards)
    model, scene, touched = table.game.sheet, table.scene, table.characters
    # An encounter also holds back those who broke down outside it, so then everyone is settled.
    if campaign.encounter_open == was_open:
        touched = touched.filter(pk__in=backwards)
    sheets = {
        c: table.game.settle(
            model.model_validate(replayed(c.stored, backwards[c.pk], model)), scene
        )
        for c in touched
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


def _reseat(table: Table, backwards: dict[str, list[Change]]) -> Iterator[Change]:
    """A player who has left the campaign since leaves the seat empty."""
    for subject in [subject for subject in backwards if subject.endswith(SEAT)]:
        for character in table.characters.filter(pk=subject.removesuffix(SEAT)):
            player = table.campaign.members.filter(pk=backwards[subject][0]["after"]).first()
            yield from character.seat(player)
            character.save(update_fields=["player"])


def _backwards(table: Table, entry: Entry) -> dict[str, list[Change]]:
    """By subject. Tallies start afresh with each session, so an earlier one's are gone already."""
    since = table.campaign.entries.filter(position__gt=entry.position, undo=None)
    gone = table.game.sheet.tallies if since.filter(action="start_session").exists() else ()
    backwards: dict[str, list[Change]] = defaultdict(list)
    for change in entry.changes:
        if change["path"][0] not in gone:
            backwards[change["subject"]].append(reverse(change))
    return backwards


def _rewind_campaign(table: Table, changes: list[Change]) -> None:
    for change in changes:
        field = change["path"][0]
        if field == "minute":
            table.campaign.clock_minutes += change["after"] - change["before"]
        else:
            table.change_clock(**{field: replayed(table.state(), [change]).get(field)})


def _mirrored(entry: Entry) -> Iterator[Line]:
    """Each reader is told of the undo in the words in which they were told of the entry."""
    narrowest = len(WIDEST_FIRST)
    for line in entry.lines:
        if line["text"] and (width := WIDEST_FIRST.index(line["audience"])) < narrowest:
            narrowest = width
            yield Line(line["audience"], f"Undone: {line['text']}")
