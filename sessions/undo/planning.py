"""Working out which later entries have to be undone along with one."""

import copy
from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import datetime

from django.utils import timezone

from campaign.models import Campaign, Entry
from characters.models import TEXTS
from rules.changes import (
    Change,
    Document,
    difference,
    is_by_amount,
    names_in,
    overdrawn,
    replay,
    reverse,
)
from rules.problems import Refusal
from rules.sheets import Sheet

FURTHEST_BACK = 5000


def plan(campaign: Campaign, entry: Entry) -> list[Entry]:
    """The entry's whole event and all that depends on it, newest first."""
    if hasattr(entry, "undo"):
        raise Refusal("already_undone", "That has already been undone.")
    while entry.cause_id:
        entry = campaign.entries.get(id=entry.cause_id)
    if entry.action == "recovery":
        raise Refusal("automatic", "That recovery would fall due again. Undo the harm instead.")
    since = campaign.entries.standing().filter(position__gte=entry.position)
    standing = list(since.order_by("position")[: FURTHEST_BACK + 1])
    if len(standing) > FURTHEST_BACK:
        raise Refusal("too_old", "Too much has happened since. Correct the sheet instead.")
    changed = any(each.undoable for each in standing if entry.id in (each.id, each.cause_id))
    if not changed and not campaign.withheld_rolls.filter(entry=entry).exists():
        raise Refusal("not_undoable", "That entry changed nothing that can be undone.")
    return Planner(campaign, standing).around(entry)


def event_of(entries: Iterable[Entry]) -> set[str]:
    """The ids of the oldest of these entries, and of whatever it caused."""
    first, *rest = sorted(entries, key=lambda entry: entry.position)
    event = {first.id}
    for entry in rest:
        if entry.cause_id in event:
            event.add(entry.id)
    return event


def set_running_by(campaign: Campaign, entry: Entry, now: datetime) -> int:
    """The game minutes that have gone by unbidden since a session's end, and go back with it."""
    if entry.action != "end_session":
        return 0
    later = campaign.entries.filter(position__gt=entry.position).exclude(
        undoes__action=entry.action
    )
    bidden = sum(
        difference(change)
        for changes in later.values_list("changes", flat=True)
        for change in changes
        if change["path"] == ["minute"]
    )
    return campaign.minute_at(now) - entry.minute - bidden


class Planner:
    def __init__(self, campaign: Campaign, standing: list[Entry]) -> None:
        self.campaign = campaign
        self.sheet = campaign.game.sheet
        self.standing = standing
        subjects = {change["subject"] for entry in standing for change in entry.changes}
        touched = campaign.characters.filter(pk__in=subjects).defer(*TEXTS)
        self.documents = {character.pk: character.stored for character in touched}

    def around(self, entry: Entry) -> list[Entry]:
        chosen = {entry.id}
        while True:
            chosen = self._with_dependants(chosen)
            entries = [each for each in reversed(self.standing) if each.id in chosen]
            culprit = self._in_the_way(entries, chosen)
            if culprit is None:
                return entries
            chosen.add(culprit.id)

    def _with_dependants(self, chosen: set[str]) -> set[str]:
        grown = set(chosen)
        undone: dict[str, list[Change]] = defaultdict(list)
        last_xp: dict[str, str] = {}
        rewinds_time = False
        for entry in self.standing:
            action = self.campaign.game.actions.get(entry.action)
            if (
                grown & {entry.id, entry.cause_id}
                or (action and action.amends and last_xp.get(entry.subject_id) in grown)
                or (entry.undoable and rewinds_time and self._read_the_clock(entry))
                or (entry.undoable and self._builds_on(entry, undone))
            ):
                grown.add(entry.id)
                for change in entry.changes:
                    undone[change["subject"]].append(change)
                    rewinds_time |= change["path"] == ["minute"]
                rewinds_time = (
                    rewinds_time or set_running_by(self.campaign, entry, timezone.now()) > 0
                )
                # An event is undone whole; but recovery that was due anyway is simply redone.
                if entry.cause_id and entry.action != "recovery":
                    grown.add(entry.cause_id)
            # An award may come between a roll and its amendment.
            if entry.moves_xp and entry.actor:
                last_xp[entry.subject_id] = entry.id
        return grown if grown == chosen else self._with_dependants(grown)

    def _read_the_clock(self, entry: Entry) -> bool:
        return entry.action == "recovery" or any(
            not names_in(change).isdisjoint(self.sheet.times)
            for change in entry.changes
            if change["subject"] in self.documents
        )

    def _builds_on(self, entry: Entry, undone: Mapping[str, list[Change]]) -> bool:
        return any(
            self._hangs_on(later, earlier)
            for later in entry.changes
            for earlier in undone.get(later["subject"], ())
        )

    def _hangs_on(self, later: Change, earlier: Change) -> bool:
        """Both are changes to the same subject."""
        if later["subject"] in self.documents:
            if earlier["path"] == ["status"] and earlier["before"] != "active":
                return True
            if later["path"][0] in self.sheet.fleeting or later["path"][-1] in self.sheet.counters:
                return False
            emptied = earlier["path"][1:] == ["current"] and earlier["after"] == 0
            if emptied and self.sheet.spills.get(earlier["path"][0]) == later["path"][0]:
                return True
            is_new = earlier["before"] is None and isinstance(earlier["after"], dict)
            if is_new and earlier["path"][-1] in names_in(later):
                return True
            if is_by_amount(later, self.sheet):
                return False
        elif earlier["path"] == ["minute"]:
            return False
        return all(a == b for a, b in zip(later["path"], earlier["path"], strict=False))

    def _in_the_way(self, entries: list[Entry], chosen: set[str]) -> Entry | None:
        """The newest other entry without whose undoing a sheet would break the rules."""
        others = [e for e in reversed(self.standing) if e.undoable and e.id not in chosen]
        for subject, document in self._rewound(entries).items():
            if short := overdrawn(document, self.sheet):
                culprits = [
                    other
                    for other in others
                    for c in other.changes
                    if c["subject"] == subject and c["path"] in short and difference(c) < 0
                ]
            elif self._is_sound(document):
                continue
            else:
                suspects = [e for e in others if any(c["subject"] == subject for c in e.changes)]
                culprits = [e for e in suspects if self._mends(e, subject, document)] or suspects
            if not culprits:
                detail = "Undoing that would leave a sheet that breaks the rules."
                raise Refusal("not_undoable", detail)
            return culprits[0]
        return None

    def _is_sound(self, document: Document) -> bool:
        sheet: Sheet = self.sheet.model_validate(document)
        return sheet.is_sound()

    def _mends(self, entry: Entry, subject: str, document: Document) -> bool:
        """Judged by whole fields, since a part that it changed may have gone since."""
        fields = {
            change["path"][0]: change["before"]
            for change in entry.changes
            if change["subject"] == subject and len(change["path"]) == 1
        }
        return self._is_sound(document | fields)

    def _rewound(self, entries: list[Entry]) -> dict[str, Document]:
        documents: dict[str, Document] = {}
        for change in (change for entry in entries for change in entry.changes):
            if (subject := change["subject"]) in self.documents:
                if subject not in documents:
                    documents[subject] = copy.deepcopy(self.documents[subject])
                replay(documents[subject], copy.deepcopy(reverse(change)), self.sheet)
        return documents
