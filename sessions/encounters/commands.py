"""While an encounter is open the clock stands still, and those in it do not recover."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from django.shortcuts import get_object_or_404

from campaign.models import Entry, User
from characters.models import Character
from characters.table import Table, gm_table
from rules.inputs import Payload
from rules.outcomes import Line, to_gm, to_table
from rules.phrases import listed
from rules.problems import Invalid, Refusal
from rules.sheets import Sheet
from sessions.clock.rounds import pass_round, round_for
from sessions.encounters.bodies import (
    MAX_COMBATANTS,
    Arrangement,
    Joining,
    NewEncounter,
    OneCombatant,
    Step,
)
from sessions.encounters.order import Order
from sessions.encounters.reading import turn_seen
from sessions.models import Encounter


class Changed(NamedTuple):
    encounter: Encounter
    entry: Entry


@contextmanager
def _running(user: User, encounter_id: str) -> Iterator[tuple[Table, Encounter]]:
    with gm_table(user, encounters=encounter_id) as table:
        encounter = get_object_or_404(table.campaign.encounters, pk=encounter_id)
        if not encounter.is_open:
            raise Refusal("not_open", "That encounter has ended.")
        yield table, encounter


def _present(table: Table, encounter: Encounter) -> list[str]:
    """In order. An undo can put back the id of an NPC that has been deleted since."""
    enrolled = set(table.characters.filter(in_encounter=True).values_list("pk", flat=True))
    return [pk for pk in encounter.order.present if pk in enrolled]


def _enrolled(table: Table, characters: Sequence[Character], on: bool) -> dict[Character, Sheet]:
    scene = table.scene
    return {c: table.game.settle(c.sheet.but(in_encounter=on), scene) for c in characters}


def _with(table: Table, order: Order, joining: Sequence[Character]) -> Order:
    if len(order.combatants) + len(joining) > MAX_COMBATANTS:
        raise Refusal("too_many", f"An encounter holds at most {MAX_COMBATANTS} combatants.")
    scene = table.scene
    return order.joined_by({c.pk: table.game.initiative(c.sheet, scene) for c in joining})


def _told(characters: Sequence[Character], words: str) -> list[Line]:
    """The table hears only of those that it can see."""
    seen = [character.name for character in characters if not character.hidden]
    unseen = [character.name for character in characters if character.hidden]
    return [
        *([to_table(f"{words}: {listed(seen)}.")] if seen else []),
        *([to_gm(f"{words}, unseen: {listed(unseen)}.")] if unseen else []),
    ]


def open_encounter(user: User, campaign_id: str, payload: Payload) -> Changed:
    with gm_table(user, pk=campaign_id) as table:
        if table.campaign.encounter_open:
            raise Refusal("encounter_open", "An encounter is already open. End it first.")
        chosen, everyone = payload.read(NewEncounter, table.setting).characters, table.characters
        joining = list(everyone.party() if chosen is None else everyone.filter(pk__in=chosen))
        order = _with(table, Order(), joining).begun({c.pk for c in joining if c.hidden})
        joining.sort(key=lambda character: order.present.index(character.pk))
        table.change_clock(encounter_open=True)
        encounter = Encounter(campaign=table.campaign)
        entry = table.record(
            "open_encounter",
            to_table("An encounter begins."),
            *_told(joining, "In order"),
            sheets=_enrolled(table, joining, True),
            changes=encounter.update(is_open=True, state=order.model_dump(mode="json")),
        )
        return Changed(encounter, entry)


def join(user: User, encounter_id: str, payload: Payload) -> Changed:
    with _running(user, encounter_id) as (table, encounter):
        chosen = payload.read(Joining, table.setting).characters
        joining = list(table.characters.filter(pk__in=chosen))
        entry = table.record(
            "join_encounter",
            *_told(joining, "Joining the encounter"),
            sheets=_enrolled(table, joining, True),
            changes=encounter.reorder(_with(table, encounter.order, joining)),
        )
        return Changed(encounter, entry)


def leave(user: User, encounter_id: str, payload: Payload) -> Changed:
    with _running(user, encounter_id) as (table, encounter):
        leaver = table.characters.get(pk=payload.read(OneCombatant, table.setting).character)
        entry = table.record(
            "leave_encounter",
            *_told([leaver], "Leaving the encounter"),
            sheets=_enrolled(table, [leaver], False),
            changes=encounter.reorder(encounter.order.without(leaver.pk)),
        )
        return Changed(encounter, entry)


def arrange(user: User, encounter_id: str, payload: Payload) -> Changed:
    with _running(user, encounter_id) as (table, encounter):
        wanted = payload.read(Arrangement, table.setting).characters
        if sorted(wanted) != sorted(_present(table, encounter)):
            raise Invalid.field("characters", "List every combatant, once each.")
        return _arranged(table, encounter, wanted)


def move_up(user: User, encounter_id: str, payload: Payload) -> Changed:
    """One place earlier; from the top, to the bottom."""
    with _running(user, encounter_id) as (table, encounter):
        mover = payload.read(OneCombatant, table.setting).character
        wanted = _present(table, encounter)
        at = wanted.index(mover)
        wanted.insert(at - 1 if at else len(wanted), wanted.pop(at))
        return _arranged(table, encounter, wanted)


def _arranged(table: Table, encounter: Encounter, wanted: list[str]) -> Changed:
    order = encounter.order
    seen = dict(table.characters.filter(pk__in=wanted, hidden=False).values_list("pk", "name"))
    before, after = ([pk for pk in ids if pk in seen] for ids in (order.present, wanted))
    line = to_table(f"The order is now {listed(seen[pk] for pk in after)}.")
    entry = table.record(
        "arrange_encounter",
        line if before != after else to_gm("The order changes among the unseen."),
        changes=encounter.reorder(order.arranged(wanted)),
    )
    return Changed(encounter, entry)


def next_turn(user: User, encounter_id: str, payload: Payload) -> Changed:
    with _running(user, encounter_id) as (table, encounter):
        before, after = encounter.order, payload.read(Step).after
        if after and after != before.turn:
            raise Refusal("stale", "The turn has already moved on.")
        cast = table.characters.in_bulk(before.present)
        able = [pk for pk in before.present if pk in cast and cast[pk].status == "active"]
        if not able:
            raise Refusal("nobody_left", "Nobody in the encounter can take a turn.")
        seen = {pk for pk, character in cast.items() if not character.hidden}
        order = before.stepped(able, hidden=cast.keys() - seen)
        if order.round > before.round:
            return _new_round(table, encounter, order, [cast[pk] for pk in able])
        # The marker may leave a removed combatant for a hidden one, whose name must not show.
        moves = order.turn in seen and turn_seen(order, seen) != turn_seen(before, seen)
        line = (to_table if moves else to_gm)(f"It is {cast[order.turn].name}'s turn.")
        return Changed(encounter, table.record("turn", line, changes=encounter.reorder(order)))


def _new_round(table: Table, encounter: Encounter, order: Order, able: list[Character]) -> Changed:
    outcomes = round_for(table, able)
    fallen = {c.pk for c, outcome in outcomes.items() if outcome.sheet.status != "active"}
    names = {c.pk: c.name for c in able if c.pk not in fallen}
    hidden = {c.pk for c in able if c.hidden}
    order = order.among(names, hidden)

    def begins(first: str | None) -> str:
        return f"Round {order.round} begins" + (
            f", with {names[first]}." if first in names else "."
        )

    lines = [to_gm(begins(order.turn))] if order.turn in hidden else []
    lines.append(to_table(begins(None if order.shown in hidden else order.shown)))
    return Changed(encounter, pass_round(table, "turn", lines, outcomes, encounter.reorder(order)))


def end_encounter(user: User, encounter_id: str) -> Changed:
    with _running(user, encounter_id) as (table, encounter):
        table.change_clock(encounter_open=False)
        # Everyone is settled: an encounter also holds back those who broke down outside it.
        entry = table.record(
            "end_encounter",
            to_table("The encounter ends."),
            sheets=_enrolled(table, list(table.characters), False),
            changes=encounter.update(is_open=False),
        )
        return Changed(encounter, entry)
