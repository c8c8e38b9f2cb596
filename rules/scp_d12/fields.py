"""The field types and the base class of this game's actions."""

from typing import Annotated

from pydantic import Field

from rules.actions import Action, Setting, Subject
from rules.fields import Faces, OneOf, key_of
from rules.scp_d12.house_rules import HouseRules
from rules.scp_d12.sheet import ScpSheet
from rules.scp_d12.tables import SKILLS, STATS

ScpSubject = Subject[ScpSheet, HouseRules]


class ScpAction(Action[ScpSheet, HouseRules]):
    pass


def _skills(setting: Setting[HouseRules]) -> dict[str, str]:
    """A sheet's own skills; or for a library listing, every one that a sheet might have."""
    if isinstance(setting, Subject):
        sheet: ScpSheet = setting.sheet
        return sheet.skill_labels()
    listings = setting.scene.library.listings.values()
    return SKILLS | {key_of(each.name): each.name for each in listings if each.kind == "skill"}


Stat = Annotated[str, OneOf("stat", STATS)]
Skill = Annotated[str, OneOf("skill", _skills)]
Rank = Annotated[int, Field(ge=1, le=12)]
Modifier = Annotated[int, Field(ge=-12, le=12)]
AnySkill = Annotated[str, OneOf("skill", SKILLS, or_new=True)]
RealDie = Annotated[
    Faces | None,
    Field(title="Real die", description="What your d12 shows. Blank rolls it for you."),
]
