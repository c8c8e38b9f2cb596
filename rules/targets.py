"""What both ends of an attack have in common, whatever the game."""

from typing import Annotated, Any

from pydantic import Discriminator, Tag

from rules.actions import Subject
from rules.fields import OneOf
from rules.problems import Refusal
from rules.scene import Scene
from rules.sheets import Sheet


def _targets(subject: Subject[Sheet, Any]) -> dict[str, str]:
    return dict(subject.scene.cast.names())


Target = Annotated[str, OneOf("character in play", _targets)]
DESCRIBED = Tag("[described]")
CARRIED_OR_DESCRIBED = Discriminator(
    lambda weapon: "[carried]" if isinstance(weapon, str) else "[described]"
)


def require_reach(attacker: Sheet, target: Sheet, scene: Scene[Any]) -> None:
    if not (scene.by_gm or (attacker.in_encounter and target.in_encounter)):
        raise Refusal("no_encounter", "You can attack only someone in an open encounter with you.")


def as_seen(target: Sheet) -> str:
    return "something unseen" if target.hidden else target.name
