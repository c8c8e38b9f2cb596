"""Working out which later entries have to be undone along with one."""

import copy
import json
from collections.abc import Iterable

from campaign.models import Campaign, Entry
from rules.changes import Change, Document, difference, is_by_amount, overdrawn, replay, reverse
from rules.problems import Refusal

FURTHEST_BACK = 5000


def plan(campaign: Campaign, entry: Entry) -> list[Entry]:
    """The entry's whole event and all that depends on it, newest first."""
    while entry.cause_id:
        entry = campaign.entries.get(id=entry.cause_id)
    if hasattr(entry, "undo"):
        raise Refusal("already_undone", "That has already been undone.")
    if entry.action == "recovery":
        raise Refusal("automatic", "That recovery would fall due again. Undo the harm instead.")
    since = campaign.entries.filter(position__gte=entry.position, undo=None, undoes=None)
    standing = list(since.order_by("position")[: FURTHEST_BACK + 1])
    if len(standing) > FURTHEST_BACK:
        raise Refusal("too_old", "Too much has happened since. Correct the sheet instead.")
    if not any(each.undoable for each in standing if entry.id in (each.id, each.cause_id)):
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


class Planner:
    def __init__(self, campaign: Campaign, standing: list[Entry]) -> None:
        self.campaign = campaign
        self.sheet = campaign.game.sheet
        self.standing = standing
        subjects = {change["subject"] for entry in standing for change in entry.changes}
        self.documents = {c.pk: c.stored for c in campaign.characters.filter(pk__in=subjects)}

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
        undone: list[Change] = []
        last_xp: dict[str, str] = {}
        for entry in self.standing:
            action = self.campaign.game.actions.get(entry.action)
            amends = action and action.amends and last_xp.get(entry.subject_id) in grown
            if (
                grown & {entry.id, entry.cause_id}
                or amends
                or (
                    entry.undoable
                    and any(self._hangs_on(c, e) for e in undone for c in entry.changes)
                )
            ):
                grown.add(entry.id)
                undone += entry.changes
                # An event is undone whole; but recovery that was due anyway is simply redone.
                if entry.cause_id and entry.action != "recovery":
                    grown.add(entry.cause_id)
            if entry.moves_xp:
                last_xp[entry.subject_id] = entry.id
        return grown if grown == chosen else self._with_dependants(grown)

    def _hangs_on(self, later: Change, earlier: Change) -> bool:
        on_a_sheet = later["subject"] in self.documents
        if earlier["path"] == ["minute"]:
            written = json.dumps([later["path"], later["after"]])
            return on_a_sheet and any(f'"{name}"' in written for name in self.sheet.times)
        if later["subject"] != earlier["subject"]:
            return False
        if on_a_sheet:
            if earlier["path"] == ["status"] and earlier["before"] != "active":
                return True
            if is_by_amount(later, self.sheet) or later["path"][0] in self.sheet.fleeting:
                return False
        return all(a == b for a, b in zip(later["path"], earlier["path"], strict=False))

    def _in_the_way(self, entries: list[Entry], chosen: set[str]) -> Entry | None:
        """The newest other entry without whose undoing a sheet would break the rules."""
        others = [e for e in reversed(self.standing) if e.undoable and e.id not in chosen]
        for subject, document in self._rewound(entries).items():
            short = overdrawn(document, self.sheet)
            if not short and self.sheet.model_validate(document).is_sound():
                continue
            for other in others:
                for change in (c for c in other.changes if c["subject"] == subject):
                    if not short or (change["path"] in short and difference(change) < 0):
                        return other
            raise Refusal("not_undoable", "Undoing that would leave a sheet that breaks the rules.")
        return None

    def _rewound(self, entries: list[Entry]) -> dict[str, Document]:
        documents: dict[str, Document] = {}
        for change in (change for entry in entries for change in entry.changes):
            if (subject := change["subject"]) in self.documents:
                if subject not in documents:
                    documents[subject] = copy.deepcopy(self.documents[subject])
                replay(documents[subject], copy.deepcopy(reverse(change)), self.sheet)
        return documents
