"""The one place that decides what a member sees of a character, and may do to it."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.db.models import FilteredRelation, OuterRef, Q, QuerySet, Subquery
from django.http import Http404
from typing_extensions import TypedDict

from campaign.models import Membership, User
from campaign.prepared import found, prepared
from characters.models import TEXTS, Character
from characters.scenes import scene_for
from characters.summaries import SummaryView, summary_view
from rules.problems import Forbidden

# Reading a date back is the slowest part of fetching a row.
UNSHOWN = ("created_at",)
# Postgres would take longer to plan two more joins than to answer the whole query.
PLAYER = {
    "player_name": Subquery(User.objects.filter(memberships=OuterRef("player")).values("username"))
}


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
    cast = member.campaign.characters.visible_to(member)
    return cast.annotate(**PLAYER).defer(*TEXTS, *UNSHOWN)


@prepared
def _one_of_the_cast(member: Membership, character_id: str) -> QuerySet[Character]:
    return cast_for(member).filter(pk=character_id).order_by()


def character_in(member: Membership, character_id: str) -> Character:
    return found(_one_of_the_cast(member, character_id))


@prepared
def _with_its_viewer(user: User, character_id: str) -> QuerySet[Character]:
    viewer = FilteredRelation("campaign__members", condition=Q(campaign__members__user=user))
    return (
        Character.objects.annotate(viewer=viewer, **PLAYER)
        .select_related("campaign", "viewer")  # type: ignore[misc]
        .defer(*UNSHOWN, "campaign__created_at")
        .filter(pk=character_id, viewer__isnull=False)
        .order_by()
    )


def character_for(user: User, character_id: str) -> tuple[Character, Membership]:
    """The character and the reader's membership, in one query."""
    character = found(_with_its_viewer(user, character_id))
    member: Membership = character.viewer  # type: ignore[attr-defined]
    member.campaign, member.user = character.campaign, user
    if character.hidden and not member.is_gm:
        raise Http404
    return character, member


def controls(member: Membership, character: Character) -> bool:
    return member.is_gm or character.player_id == member.pk


def require_control(member: Membership, character: Character) -> None:
    if not controls(member, character):
        raise Forbidden(f"{character.name} is not your character.")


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


@prepared
def _texts(member: Membership) -> QuerySet[Character, Any]:
    cast = member.campaign.characters.visible_to(member)
    return cast.values_list("pk", "name", "description", "biography", "notes", "gm_notes")


def texts_for(member: Membership) -> Iterator[tuple[str, ...]]:
    """For each character, its id, its name, and the texts that `whole_view` would show."""
    for row in _texts(member):
        yield row if member.is_gm else row[:-1] if row[0] in member.character_ids else row[:3]


def whole_view(character: Character, member: Membership) -> Mapping[str, Any]:
    return {**character_view(character, member), **file_view(character, member)}


def working_for(character: Character, member: Membership) -> Mapping[str, list[str]]:
    require_control(member, character)
    campaign = member.campaign
    return campaign.game.working(character.sheet, scene_for(member))
