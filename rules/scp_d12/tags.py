from typing import Annotated

from pydantic import Field
from pydantic_core import PydanticCustomError

from rules.fields import OneOf
from rules.form_marks import Shortlist
from rules.outcomes import to_owner
from rules.phrases import listed, titled
from rules.problems import Invalid, Refusal
from rules.scp_d12.fields import ScpAction, ScpSubject, Skill
from rules.scp_d12.house_rules import HouseRules, ScpScene
from rules.scp_d12.sheet import ScpOutcome, ScpSheet
from rules.scp_d12.tables import GROUP_OF, GROUPS

Group = Annotated[str, OneOf("group", {group: titled(group) for group in GROUPS})]


def known_skill(sheet: ScpSheet, attr: str, name: str) -> str:
    """For a name that could not be checked until the same body's inventions were on the sheet."""
    try:
        return OneOf("skill", sheet.skill_labels()).match(name)
    except PydanticCustomError as unknown:
        raise Invalid.field(attr, unknown.message()) from None


def fits(sheet: ScpSheet, skill: str, group: str) -> bool:
    return any(GROUP_OF[stat] == group for stat in sheet.formula(skill))


def with_tags(sheet: ScpSheet, chosen: dict[str, str], house: HouseRules) -> ScpSheet:
    tags = {group: known_skill(sheet, f"tags.{group}", name) for group, name in chosen.items()}
    # A stricter house rule, or an amended formula, takes away nothing that was already tagged.
    if len(tags) > max(house.tags, len(sheet.tags)):
        raise Refusal("too_many_tags", f"You may tag {house.tags} skills, not {len(tags)}.")
    if len(set(tags.values())) < len(tags):
        raise Refusal("illegal_tag", "Each tag must be a different skill.")
    for group, skill in tags.items():
        if sheet.tags.get(group) != skill and not fits(sheet, skill, group):
            homes = listed((home for home in GROUPS if fits(sheet, skill, home)), "or")
            detail = f"{sheet.label(skill)} uses no {group} stat; tag it under {homes}."
            raise Refusal("illegal_tag", detail)
    return sheet.but(tags=tags)


def _untagged(subject: ScpSubject) -> dict[str, str]:
    sheet = subject.sheet
    return {
        key: name for key, name in sheet.skill_labels().items() if key not in sheet.tags.values()
    }


def _free_groups(subject: ScpSubject) -> dict[str, str]:
    return {group: titled(group) for group in GROUPS if group not in subject.sheet.tags}


class TagSkill(ScpAction):
    """Use a tag that is still free. Only the GM can change one afterwards."""

    key = "tag"
    label = "Tag a skill"

    skill: Annotated[Skill, Shortlist(_untagged)]
    group: Annotated[Group, Shortlist(_free_groups)] = Field(
        description="One that holds a stat of the skill's formula."
    )

    def apply(self, sheet: ScpSheet, scene: ScpScene) -> ScpOutcome:
        if taken := sheet.tags.get(self.group):
            raise Refusal("illegal_tag", f"The {self.group} tag is already {sheet.label(taken)}.")
        return ScpOutcome(
            with_tags(sheet, sheet.tags | {self.group: self.skill}, scene.house),
            to_owner(f"{sheet.name} tags {sheet.label(self.skill)}, under {self.group}."),
        )
