"""The one path by which a sheet or the clock changes.

Lock the campaign, bring its clock up to date, authorise, apply the rule, save the sheets and
append the log entry, all in one transaction.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from campaign.access import campaign_lock, locked_member, require_gm
from campaign.bulk import update_models
from campaign.log.writing import append_all, composed, stored_lines
from campaign.models import Campaign, Entry, Membership, User
from campaign.prepared import Varying, found, prepared
from characters.models import COLUMNS, DERIVED, TEXTS, Character, CharacterQuerySet
from characters.scenes import CampaignSetting, scene_of
from rules.changes import Change, changes_between
from rules.outcomes import Line, Outcome
from rules.scene import Scene
from rules.sheets import Sheet

TRACKED = (
    "name",
    "house_rules",
    "rounds",
    "pace",
    "frozen",
    "live_session",
    "sessions_ended",
    "encounter_open",
)
CLOCK = ("clock_minutes", "clock_anchor", "due_minute", "due_at")


@prepared
def _campaigns(pk: str) -> QuerySet[Campaign]:
    return Campaign.objects.filter(pk=pk)


@prepared
def _due(campaign_id: str, minute: int) -> QuerySet[Character]:
    return Character.objects.filter(campaign=campaign_id, due_minute__lte=minute).defer(*TEXTS)


@prepared
def _next_due(campaign_id: str) -> QuerySet[Character, Any]:
    waiting = Character.objects.filter(campaign=campaign_id, due_minute__isnull=False)
    return waiting.order_by("due_minute").values_list("due_minute", flat=True)[:1]


class Table:
    """A locked campaign, and whoever is acting on it: a member, or with none, the site itself."""

    def __init__(self, campaign: Campaign, member: Membership | None) -> None:
        self.campaign = campaign
        self.member = member
        self.game = campaign.game
        self.now = timezone.now()
        self.needs_scheduling = False
        self._recorded = self.state()
        self._altered: list[Character] = []
        self._moved_columns: set[str] = set()

    @property
    def minute(self) -> int:
        return self.campaign.minute_at(self.now)

    @property
    def scene(self) -> Scene[Any]:
        return self.scene_for("")

    @property
    def setting(self) -> CampaignSetting:
        return CampaignSetting(self.scene, self.campaign)

    @property
    def characters(self) -> CharacterQuerySet:
        return self.campaign.characters.defer(*TEXTS)

    def scene_for(self, actor_id: str) -> Scene[Any]:
        by_gm = self.member is None or self.member.is_gm
        return scene_of(self.campaign, by_gm=by_gm, minute=self.minute, actor_id=actor_id)

    def change_clock(self, **changes: object) -> None:
        self.campaign.change_clock(self.now, **changes)
        self.needs_scheduling = True

    def record(self, action: str, *lines: Line, **details: Any) -> Entry:
        """Save the sheets and whatever changed on the campaign, and log it all as one entry."""
        entry = self._draft(action, *lines, **details)
        self._write([entry])
        return entry

    def _draft(
        self,
        action: str,
        *lines: Line,
        sheets: Mapping[Character, Sheet] = {},
        subject: Character | None = None,
        changes: Iterable[Change] = (),
        automatic: bool = False,
        **columns: Any,
    ) -> Entry:
        """`changes` are those to neither sheets nor campaign, which the caller has saved."""
        was_hidden = subject is not None and subject.hidden
        saved = [change for pair in sheets.items() for change in self._store(*pair)]
        changes = [*self._campaign_changes(), *changes, *saved]
        pools = self.game.sheet.pools
        derived: dict[str, Any] = {
            "subject_id": subject.pk if subject else "",
            # A change with no path is a character coming into being, which has no "before".
            "undoable": bool(changes) and all(change["path"] for change in changes),
            "moves_xp": any(change["path"] and change["path"][0] in pools for change in saved),
        }
        return composed(
            self.campaign,
            None if automatic or self.member is None else self.member.user,
            action,
            _kept_from_players(lines, subject, was_hidden) if subject else lines,
            minute=self.minute,
            changes=changes,
            **derived | columns,
        )

    def _write(self, entries: Sequence[Entry]) -> None:
        if self._altered:
            update_models(self._altered, [*self._moved_columns, "document", *DERIVED])
            self._altered, self._moved_columns = [], set()
        append_all(self.campaign, entries)

    def apply(
        self, action: str, character: Character, outcome: Outcome[Any], **details: Any
    ) -> Entry:
        """Record an outcome, and after it whatever it does to others."""
        if outcome.withheld:
            details["undoable"] = True
        entry = self.record(
            action,
            *outcome.lines,
            sheets={character: outcome.sheet},
            subject=character,
            flags=outcome.flags,
            **details,
        )
        if withheld := outcome.withheld:
            before, after = (each.sheet.model_dump(mode="json") for each in (outcome, withheld))
            self.campaign.withheld_rolls.create(
                character=character,
                entry=entry,
                lines=stored_lines(withheld.lines),
                changes=list(changes_between(character.pk, before, after)),
            )
        for other_id, effect in outcome.others.items():
            other = self.characters.get(pk=other_id)
            self.apply(self.game.actions[action].felt_as, other, effect, cause=entry)
        return entry

    def apply_to_all(
        self,
        action: str,
        *lines: Line,
        outcomes: Mapping[Character, Outcome[Any]],
        each_as: str,
        **details: Any,
    ) -> Entry:
        """One event that touches many sheets. Those with something to tell get an entry each."""
        quiet = {character: each.sheet for character, each in outcomes.items() if not each.lines}
        entry = self.record(action, *lines, sheets=quiet, **details)
        for character, outcome in outcomes.items():
            if outcome.lines:
                self.apply(each_as, character, outcome, cause=entry, automatic=True)
        return entry

    def catch_up(self, cause: Entry | None = None) -> None:
        """Apply everything that has fallen due by now."""
        due_minute, time = self.campaign.due_minute, self.game.time
        nothing_due = due_minute is None or due_minute > self.minute
        if time is None or (nothing_due and not self.needs_scheduling):
            return
        scene, entries = self.scene, []
        for character in _due(self.campaign.pk, Varying(self.minute)):
            character.campaign = self.campaign
            outcome = time.catch_up(character.sheet, scene)
            entries.append(
                self._draft(
                    "recovery",
                    *outcome.lines,
                    sheets={character: outcome.sheet},
                    subject=character,
                    flags=outcome.flags,
                    cause=cause,
                    automatic=True,
                )
            )
        if entries:
            self._write(entries)
        self.needs_scheduling = True

    def schedule(self) -> None:
        due_minute = next(iter(_next_due(self.campaign.pk)), None)
        self.campaign.schedule(due_minute, self.now)
        update_models([self.campaign], [*TRACKED, *CLOCK])

    def _store(self, character: Character, sheet: Sheet) -> list[Change]:
        is_new = character._state.adding
        # Not as stored, or a field that a later release added would look like a change.
        before = None if is_new else character.sheet.model_dump(mode="json")
        due_minute = character.due_minute
        character.store(sheet)
        self.needs_scheduling |= character.due_minute != due_minute
        changes = list(changes_between(character.pk, before, character.stored))
        if sheet.kind == "npc":
            changes += character.seat(None)
        if is_new:
            character.save()
        elif changes:
            self._altered.append(character)
            self._moved_columns |= {change["path"][0] for change in changes} & {*COLUMNS, "player"}
        return changes

    def _campaign_changes(self) -> list[Change]:
        before, self._recorded = self._recorded, self.state()
        changes = list(changes_between(self.campaign.pk, before, self._recorded))
        self.needs_scheduling |= bool(changes)
        return changes

    def state(self) -> dict[str, Any]:
        return {"minute": self.minute, **{name: getattr(self.campaign, name) for name in TRACKED}}


def _kept_from_players(
    lines: Sequence[Line], subject: Character, was_hidden: bool
) -> Sequence[Line]:
    """An NPC's numbers are the GM's alone, and so is everything about a hidden one."""
    if subject.kind != "npc":
        return lines
    return [
        line
        if line.numberless and not (was_hidden and subject.hidden)
        else replace(line, audience="gm")
        for line in lines
    ]


@contextmanager
def _seated(campaign: Campaign, member: Membership | None) -> Iterator[Table]:
    table = Table(campaign, member)
    table.catch_up()
    yield table
    if table.needs_scheduling:
        table.schedule()


@contextmanager
def open_table(user: User, **lookup: object) -> Iterator[tuple[Table, Membership]]:
    """For a member of the campaign that `lookup` finds."""
    with locked_member(user, **lookup) as member, _seated(member.campaign, member) as table:
        yield table, member


@contextmanager
def gm_table(user: User, **lookup: object) -> Iterator[Table]:
    with open_table(user, **lookup) as (table, member):
        require_gm(member)
        yield table


@contextmanager
def unattended_table(campaign_id: str) -> Iterator[Table]:
    """For background work."""
    with (
        campaign_lock(pk=campaign_id, discard_at=None),
        _seated(found(_campaigns(campaign_id)), None) as table,
    ):
        yield table
