"""What everyone at the table knows of a character, for one of them or for a list."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NotRequired

from django.db.models import Expression, QuerySet, Subquery, TextField
from django.db.models.functions import Cast
from pydantic_core import from_json
from typing_extensions import TypedDict

from campaign.models import Membership
from characters.models import Character
from rules.game import Look
from rules.registry import GAMES, AnyGame
from rules.sheets import Sheet


class SummaryView(TypedDict):
    id: str
    campaign: str
    name: str
    kind: str
    status: str
    player: str | None
    portrait: str | None
    look: Look
    description: NotRequired[str]


def summary_view(character: Character) -> SummaryView:
    return _summary(
        character.campaign_id,
        character.campaign.game.look(character.sheet),
        character.pk,
        character.name,
        character.kind,
        character.status,
        character.player_name,
        character.portrait_id,
        character.description,
    )


def _summary(campaign_id: str, look: Look, *columns: Any) -> SummaryView:
    pk, name, kind, status, player, portrait_id, description = columns
    view: SummaryView = {
        "id": pk,
        "campaign": campaign_id,
        "name": name,
        "kind": kind,
        "status": status,
        "player": player,
        "portrait": portrait_id and f"/api/v1/characters/{pk}/portrait/?v={portrait_id}",
        "look": look,
    }
    if kind == "npc":
        view["description"] = description
    return view


def summary_rows(member: Membership, *more: Expression | Subquery) -> QuerySet[Character, Any]:
    """The cast as `summaries` takes it: for a list, which has no need of models or sheets."""
    cast = member.campaign.characters.visible_to(member).annotate(
        text=Cast("document", TextField())
    )
    shown = ("pk", "name", "kind", "status", "player__user__username", "portrait", "description")
    return cast.values_list("text", "hidden", *shown, *more)


def summaries(member: Membership, rows: Iterable[Any]) -> list[SummaryView]:
    system, campaign_id = member.campaign.system, member.campaign_id
    return [_summary(campaign_id, _look(system, row[0], row[5]), *row[2:9]) for row in rows]


def hidden_among(rows: Iterable[Any]) -> set[str]:
    return {pk for _, hidden, pk, *_ in rows if hidden}


def sheet_in(game: AnyGame, row: Any) -> Sheet:
    return _nameless(game, row[0], row[5])


def _nameless(game: AnyGame, document: str, status: str) -> Sheet:
    sheet: Sheet = game.sheet.model_validate(from_json(document) | {"name": "", "status": status})
    return sheet


@lru_cache(maxsize=4096)
def _look(system: str, document: str, status: str) -> Look:
    return GAMES[system].look(_nameless(GAMES[system], document, status))
