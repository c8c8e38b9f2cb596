from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any, NamedTuple

from django.http import Http404
from pydantic import Field

from campaign.access import require_gm
from campaign.models import Entry, Membership, User
from campaign.models.ids import new_id
from characters.access import character_for, character_in, require_control
from characters.models import Character
from characters.scenes import CampaignSetting, scene_for
from characters.table import Table, open_table
from rules.actions import Action
from rules.fields import OneOf
from rules.inputs import Input, Payload
from rules.problems import Invalid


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
        return _perform(table, member, character_id, key, payload)


def _perform(
    table: Table, member: Membership, character_id: str, key: str, body: Payload, occasion: str = ""
) -> Done:
    character = character_in(member, character_id)
    declared_action(member, key)
    require_control(member, character)
    scene = replace(table.scene_for(character.pk), occasion=occasion)
    outcome = table.game.perform(key, body, character.sheet, scene)
    return Done(table.apply(key, character, outcome), character, member)


def _names(setting: CampaignSetting) -> dict[str, str]:
    return dict(setting.campaign.characters.values_list("pk", "name"))


class Many(Input):
    characters: list[Annotated[str, OneOf("character", _names)]] = Field([], max_length=200)
    body: dict[str, Any] = Field({}, description="The action's own body. Dice fall for each apart.")


def perform_on_many(user: User, campaign_id: str, key: str, payload: Payload) -> list[Done]:
    """If the rules refuse it for one of them, it happens to none."""
    with open_table(user, pk=campaign_id) as (table, member):
        declared_action(member, key)
        require_gm(member)
        chosen, body, occasion = chosen_in(payload, table.setting), payload.inner("body"), new_id()
        return [_perform(table, member, pk, key, body, occasion) for pk in chosen]


def chosen_in(payload: Payload, setting: CampaignSetting) -> list[str]:
    if chosen := payload.read(Many, setting).characters:
        return list(dict.fromkeys(chosen))
    raise Invalid.field("characters", "Choose at least one character first.")


def odds_of(user: User, character_id: str, key: str, payload: Payload) -> Mapping[str, float]:
    character, member = character_for(user, character_id)
    declared_action(member, key)
    require_control(member, character)
    scene = scene_for(member, character.pk)
    action = member.campaign.game.read(key, payload, character.sheet, scene)
    return action.odds(character.sheet, scene)
