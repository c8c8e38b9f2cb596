import itertools
import re
from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any, cast

from pydantic import Field, create_model

from campaign.members.commands import Username, member_named
from campaign.models import Membership, User
from characters.models import Character
from characters.scenes import CampaignSetting
from characters.table import Table, open_table
from rules.actions import GmOnly
from rules.fields import Name, OneOf, Prose
from rules.inputs import Given, Payload
from rules.lifecycle import Drafting
from rules.outcomes import Outcome, in_plain_sight, to_gm
from rules.phrases import listed
from rules.problems import Forbidden, Invalid, Refusal
from rules.registry import AnyGame
from rules.sheets import Kind, Sheet

MAX_CHARACTERS = 5000
MAX_COPIES = 50


def _weapons(setting: CampaignSetting) -> dict[str, str]:
    names = setting.scene.library.names(setting.campaign.game.kinds["weapon"])
    return dict(sorted(names.items()))


LibraryWeapon = Annotated[str, OneOf("weapon in the library", _weapons)]


class Newcomer(Drafting):
    name: Name
    kind: Kind = "player"
    player: Username | None = Field(None, description="For a GM making someone else's character.")
    description: Prose = Field("", description="What players see of an NPC once it is revealed.")
    count: int = Field(1, ge=1, le=MAX_COPIES, title="How many", description="For NPCs, numbered.")
    weapon: Annotated[LibraryWeapon | None, GmOnly] = Field(None, description="From the library.")


@cache
def new_character_model(game: AnyGame) -> type[Newcomer]:
    bases: Any = (game.build, Newcomer)
    return cast(type[Newcomer], create_model(f"New{game.sheet.__name__}", __base__=bases))


def create_character(
    user: User, campaign_id: str, payload: Payload
) -> tuple[Character, Membership]:
    """A GM's character is in play at once; a player's is a draft."""
    with open_table(user, pk=campaign_id) as (table, member):
        new = payload.read(new_character_model(table.game), table.setting)
        if member.is_gm:
            player = member_named(table.campaign, new.player)
        elif new.kind == "player" and new.player in (None, user.username):
            player = member
        else:
            raise Forbidden("Only a GM can make an NPC, or a character for someone else.")
        # Seating must update the very `member` that the reply is then read as.
        return add_character(table, new, member if player == member else player), member


def add_character(table: Table, new: Newcomer, player: Membership | None) -> Character:
    """The first of however many were asked for."""
    if new.kind == "npc" and player:
        raise Invalid.field("player", "An NPC has no player.")
    if new.kind != "npc" and (new.count > 1 or new.description):
        raise Invalid.field("kind", "Only an NPC has a description, or comes in numbers.")
    scene = table.scene
    common = Sheet(name=new.name, kind=new.kind, status="active" if scene.by_gm else "draft")
    sheet = table.game.create(common, new, scene)
    if new.weapon:
        sheet = table.game.perform("give", Given({"listing": new.weapon}), sheet, scene).sheet
    if new.kind == "npc":
        names = [new.name] if new.count == 1 else numbered(table, new.name, new.count, first=1)
        return add_npcs(table, sheet, names, description=new.description)[0]
    _require_room(table, 1)
    joins = Outcome(sheet, in_plain_sight(f"{new.name} joins the party."))
    character = Character(campaign=table.campaign)
    character.seat(player)
    table.apply("create", character, joins if scene.by_gm else new.drafted(sheet))
    return character


def add_npcs(table: Table, sheet: Sheet, names: Sequence[str], **file: Any) -> list[Character]:
    """Every NPC starts hidden."""
    _require_room(table, len(names))
    npcs = [Character(campaign=table.campaign, **file) for _ in names]
    sheets = {npc: sheet.but(name=name, hidden=True) for npc, name in zip(npcs, names, strict=True)}
    line = to_gm(f"Waiting in the wings: {listed(names)}.")
    table.record("create", line, sheets=sheets, subject=npcs[0])
    return npcs


def numbered(table: Table, name: str, count: int, first: int) -> list[str]:
    stem = re.sub(r" [0-9]+$", "", name)[:74]
    taken = set(table.characters.values_list("name", flat=True))
    names = (f"{stem} {number}" for number in itertools.count(first))
    return list(itertools.islice((name for name in names if name not in taken), count))


def _require_room(table: Table, more: int) -> None:
    if table.characters.count() + more > MAX_CHARACTERS:
        raise Refusal("too_many", f"A campaign holds at most {MAX_CHARACTERS:,} characters.")
