from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.db.models import Q

from campaign.models import Entry, User
from characters.models import Character
from characters.table import Table, gm_table
from rules.changes import Change
from rules.outcomes import Line, Outcome, to_table
from rules.phrases import ROUNDS_A_MINUTE


def round_for(table: Table, characters: Iterable[Character]) -> dict[Character, Outcome[Any]]:
    """What the end of a round would do to each of them."""
    game, scene = table.game, table.scene
    return {
        character: game.settled(game.time.end_round(character.sheet, scene), scene)
        for character in characters
        if game.time
    }


def pass_round(
    table: Table,
    action: str,
    lines: Sequence[Line],
    outcomes: Mapping[Character, Outcome[Any]],
    changes: Iterable[Change] = (),
) -> Entry:
    """Record the end of a round. Every tenth one moves the clock on a minute."""
    campaign = table.campaign
    minutes, campaign.rounds = divmod(campaign.rounds + 1, ROUNDS_A_MINUTE)
    campaign.clock_minutes += minutes
    entry = table.apply_to_all(action, *lines, outcomes=outcomes, each_as="round", changes=changes)
    table.catch_up(cause=entry)
    return entry


def advance_a_round(user: User, campaign_id: str) -> Entry:
    with gm_table(user, pk=campaign_id) as table:
        in_play = table.characters.filter(Q(kind="player") | Q(in_encounter=True), status="active")
        return pass_round(
            table, "advance", [to_table("A round passes.")], round_for(table, in_play)
        )
