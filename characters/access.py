"""The one place that decides what a member sees of a character, and may do to it."""

from collections.abc import Iterator, Mapping
from typing import Any, NotRequired

from django.db.models import FilteredRelation, Q, QuerySet
from django.http import Http404
from typing_extensions import TypedDict

from campaign.models import Membership, User
from characters.models import TEXTS, Character
from characters.scenes import scene_for
from rules.game import Look
from rules.problems import Forbidden


class SummaryView(TypedDict):
    """What everyone at the table knows of a character."""

    id: str
    campaign: str
    name: str
    kind: str
    status: str
    player: str | None
    portrait: str | None
    look: Look
    description: NotRequired[str]


class ReviewView(TypedDict):
    state: str
    note: str


class OwnView(SummaryView):
    """What the owner and the GM know besides, whatever the game."""

    hidden: bool
    in_encounter: bool
    clearance: int
    review: ReviewView | None


class FileView(TypedDict, total=False):
    biography: str
    notes: str
    gm_notes: str


def cast_for(member: Membership) -> QuerySet[Character]:
    return (
        member.campaign.characters.visible_to(member).select_related("player__user").defer(*TEXTS)
    )


def character_in(member: Membership, character_id: str) -> Character:
    try:
        return cast_for(member).get(pk=character_id)
    except Character.DoesNotExist:
        raise Http404 from None


def character_for(user: User, character_id: str) -> tuple[Character, Membership]:
    """The character and the reader's membership, in one query."""
    viewer = FilteredRelation("campaign__members", condition=Q(campaign__members__user=user))
    found = (
        Character.objects.annotate(viewer=viewer)
        .select_related("campaign", "player__user", "viewer")  # type: ignore[misc]
        .filter(pk=character_id, viewer__isnull=False)
    )
    for character in found:
        member: Membership = character.viewer  # type: ignore[attr-defined]
        member.campaign, member.user = character.campaign, user
        if member.is_gm or not character.hidden:
            return character, member
    raise Http404


def controls(member: Membership, character: Character) -> bool:
    return member.is_gm or character.player_id == member.pk


def require_control(member: Membership, character: Character) -> None:
    if not controls(member, character):
        raise Forbidden(f"{character.name} is not your character.")


def summary_view(character: Character) -> SummaryView:
    portrait = f"/api/v1/characters/{character.pk}/portrait/?v={character.portrait_id}"
    view: SummaryView = {
        "id": character.pk,
        "campaign": character.campaign_id,
        "name": character.name,
        "kind": character.kind,
        "status": character.status,
        "player": character.player.user.username if character.player else None,
        "portrait": portrait if character.portrait_id else None,
        "look": character.campaign.game.look(character.sheet),
    }
    if character.kind == "npc":
        view["description"] = character.description
    return view


def character_view(character: Character, member: Membership) -> Mapping[str, Any]:
    if not controls(member, character):
        return summary_view(character)
    campaign, sheet = member.campaign, character.sheet
    return {
        **summary_view(character),
        "hidden": sheet.hidden,
        "in_encounter": sheet.in_encounter,
        "clearance": sheet.clearance,
        "review": dict(sheet.review) if sheet.review else None,
        **campaign.game.describe(sheet, scene_for(member)),
    }


def file_view(character: Character, member: Membership) -> FileView:
    if not controls(member, character):
        return {}
    shared: FileView = {"biography": character.biography, "notes": character.notes}
    return {**shared, "gm_notes": character.gm_notes} if member.is_gm else shared


def texts_for(member: Membership) -> Iterator[tuple[str, ...]]:
    """For each character, its id, its name, and the texts that `whole_view` would show."""
    cast = member.campaign.characters.visible_to(member)
    rows = cast.values_list("pk", "name", "description", "biography", "notes", "gm_notes")
    for row in rows:
        yield row if member.is_gm else row[:-1] if row[0] in member.character_ids else row[:3]


def whole_view(character: Character, member: Membership) -> Mapping[str, Any]:
    return {**character_view(character, member), **file_view(character, member)}


def working_for(character: Character, member: Membership) -> Mapping[str, list[str]]:
    require_control(member, character)
    campaign = member.campaign
    return campaign.game.working(character.sheet, scene_for(member))
