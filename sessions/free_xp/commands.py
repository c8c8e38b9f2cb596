from collections import Counter
from contextlib import suppress

from django.db.models import QuerySet
from typing_extensions import TypedDict

from campaign.access import require_gm
from campaign.models import Entry, Membership, User
from campaign.prepared import prepared
from characters.models import TEXTS, Character
from characters.table import Table, gm_table
from rules.problems import Refusal


class UnplacedView(TypedDict):
    character: str
    name: str
    amount: int


@prepared
def _party(gm: Membership) -> QuerySet[Character]:
    return gm.campaign.characters.party().defer(*TEXTS)


def unplaced(member: Membership) -> list[UnplacedView]:
    """Who would lose free XP if a session started now, counting awards still on their way."""
    campaign = require_gm(member).campaign
    if not (free_xp := campaign.game.free_xp):
        return []
    amounts: Counter[str] = Counter()
    for character_id, amount in campaign.awards.values_list("character", "amount"):
        amounts[character_id] += amount
    return [
        {"character": character.pk, "name": character.name, "amount": amount}
        for character in _party(member)
        if (amount := amounts[character.pk] + free_xp.unplaced(character.sheet))
    ]


def grant_due_awards(table: Table) -> None:
    if not (free_xp := table.game.free_xp):
        return
    for award in table.campaign.awards.select_related("cause").order_by("pk"):
        character = table.characters.get(pk=award.character_id)
        outcome = free_xp.award(character.sheet, award.amount)
        table.apply("award", character, outcome, cause=award.cause, automatic=True)
        award.delete()


def spread_for_everyone(table: Table) -> list[Entry]:
    """Whoever has nothing to place, or used nothing to place it in, is passed over."""
    grant_due_awards(table)
    entries = []
    if free_xp := table.game.free_xp:
        for character in table.characters.party():
            with suppress(Refusal):
                entries.append(table.apply("spread", character, free_xp.spread(character.sheet)))
    return entries


def spread(user: User, campaign_id: str) -> list[Entry]:
    with gm_table(user, pk=campaign_id) as table:
        return spread_for_everyone(table)
