"""The field types and the base class of this game's actions."""

from typing import Annotated

from pydantic import Field

from rules.actions import Action, Subject
from rules.fields import OneOf
from rules.scp_d12.house_rules import HouseRules
from rules.scp_d12.sheet import ScpSheet
from rules.scp_d12.tables import STATS

ScpSubject = Subject[ScpSheet, HouseRules]


class ScpAction(Action[ScpSheet, HouseRules]):
    pass


def _skills(subject: ScpSubject) -> dict[str, str]:
    return subject.sheet.skill_labels()


Stat = Annotated[str, OneOf("stat", STATS)]
Skill = Annotated[str, OneOf("skill", _skills)]
Rank = Annotated[int, Field(ge=1, le=12)]
Modifier = Annotated[int, Field(ge=-12, le=12)]
