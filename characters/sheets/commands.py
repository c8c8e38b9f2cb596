from typing import Any, NamedTuple

from django.http import Http404

from campaign.models import Entry, Membership, User
from characters.access import character_in, require_control
from characters.models import Character
from characters.table import open_table
from rules.actions import Action
from rules.inputs import Payload


class Done(NamedTuple):
    entry: Entry
    character: Character
    member: Membership


def declared_action(member: Membership, key: str) -> type[Action[Any, Any]]:
    try:
        return member.campaign.game.actions[key]
    except KeyError:
        raise Http404 from None


def perform(user: User, character_id: str, key: str, payload: Payload) -> Done:
    """Any action of any game, for the pages and the API alike."""
    with open_table(user, characters=character_id) as (table, member):
        character = character_in(member, character_id)
        declared_action(member, key)
        require_control(member, character)
        outcome = table.game.perform(key, payload, character.sheet, table.scene)
        return Done(table.apply(key, character, outcome), character, member)
