from collections.abc import Iterable, Sequence

from django.db.models import Q

from campaign.models import Entry, User
from characters.models import Character
from characters.table import Table, gm_table
from rules.changes import Change
from rules.outcomes import Line, to_table
from rules.phrases import ROUNDS_A_MINUTE


def pass_round(
    table: Table,
    action: str,
    lines: Sequence[Line],
    characters: Iterable[Character],
    changes: Iterable[Change] = (),
) -> Entry:
    """End a round for these characters. Every tenth one moves the clock on a minute."""
    game, scene, campaign = table.game, table.scene, table.campaign
    outcomes = {
        character: game.settled(game.time.end_round(character.sheet, scene), scene)
        for character in characters
        if game.time
    }
    minutes, campaign.rounds = divmod(campaign.rounds + 1, ROUNDS_A_MINUTE)
    campaign.clock_minutes += minutes
    entry = table.apply_to_all(action, *lines, outcomes=outcomes, each_as="round", changes=changes)
    table.catch_up(cause=entry)
    return entry


def advance_a_round(user: User, campaign_id: str) -> Entry:
    with gm_table(user, pk=campaign_id) as table:
        in_play = table.characters.filter(Q(kind="player") | Q(in_encounter=True), status="active")
        return pass_round(table, "advance", [to_table("A round passes.")], in_play)
