from functools import cache
from typing import Any, cast

from pydantic import Field, create_model

from campaign.models import Membership, User
from characters.models import Character
from characters.players import Username, member_named, seat
from characters.table import Table, open_table
from rules.fields import Name
from rules.inputs import Payload
from rules.lifecycle import Drafting
from rules.outcomes import Outcome, in_plain_sight
from rules.problems import Forbidden, Invalid, Refusal
from rules.registry import AnyGame
from rules.sheets import Kind, Sheet

MAX_CHARACTERS = 5000


class Newcomer(Drafting):
    name: Name
    kind: Kind = "player"
    player: Username | None = Field(None, description="For a GM making someone else's character.")


@cache
def new_character_model(game: AnyGame) -> type[Newcomer]:
    bases: Any = (game.build, Newcomer)
    return cast(type[Newcomer], create_model(f"New{game.sheet.__name__}", __base__=bases))


def create_character(
    user: User, campaign_id: str, payload: Payload
) -> tuple[Character, Membership]:
    """A GM's character is in play at once; a player's is a draft."""
    with open_table(user, pk=campaign_id) as (table, member):
        new = payload.read(new_character_model(table.game), table.campaign)
        if member.is_gm:
            player = member_named(table.campaign, new.player)
        elif new.kind == "player" and new.player in (None, user.username):
            player = member
        else:
            raise Forbidden("Only a GM can make an NPC, or a character for someone else.")
        return add_character(table, new, member if player == member else player), member


def add_character(table: Table, new: Newcomer, player: Membership | None) -> Character:
    if new.kind == "npc" and player:
        raise Invalid.field("player", "An NPC has no player.")
    if table.characters.count() >= MAX_CHARACTERS:
        raise Refusal("too_many", f"A campaign holds at most {MAX_CHARACTERS:,} characters.")
    scene = table.scene
    common = Sheet(
        name=new.name,
        kind=new.kind,
        status="active" if scene.by_gm else "draft",
        hidden=new.kind == "npc",
    )
    sheet = table.game.create(common, new, scene)
    joins = f"{new.name} joins the {'cast' if new.kind == 'npc' else 'party'}."
    outcome = Outcome(sheet, in_plain_sight(joins)) if scene.by_gm else new.drafted(sheet)
    character = Character(campaign=table.campaign)
    seat(character, player)
    table.apply("create", character, outcome)
    return character
