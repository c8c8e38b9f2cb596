"""Skills and professions: the game's own, and those in the campaign's library."""

from typing import Annotated, NamedTuple, Self

from pydantic import Field, model_validator

from rules.actions import Action, Setting
from rules.cthulhu_lite.sheet import LiteHouseRules, LiteSheet
from rules.cthulhu_lite.tables import BUILT_IN_SKILLS, STATS
from rules.fields import OneOf, Remark, complaint, key_of
from rules.library import Library, Listing
from rules.phrases import titled


class LiteAction(Action[LiteSheet, LiteHouseRules]):
    pass


class Known(NamedTuple):
    label: str
    stat: str


Stat = Annotated[str, OneOf("stat", STATS)]


class LiteSkillListing(Listing):
    """A skill beyond the built-in ones. Untrained, it is checked against its stat."""

    kind = "skill"
    plural = "Skills"
    public = True

    stat: Stat

    @model_validator(mode="after")
    def _is_not_built_in(self) -> Self:
        if key_of(self.name) in {*BUILT_IN_SKILLS, *STATS, "wounds", "sanity", "trained"}:
            raise complaint(f"{self.name} is already part of the game.")
        return self

    def summary(self) -> str:
        return STATS[self.stat]


def skills_in(library: Library) -> dict[str, Known]:
    built_in = {skill: Known(titled(skill), stat) for skill, stat in BUILT_IN_SKILLS.items()}
    listed = library.of(LiteSkillListing)
    return built_in | {key: Known(skill.name, skill.stat) for key, skill in listed.items()}


def _skills(setting: Setting[LiteHouseRules]) -> dict[str, str]:
    labels = ((key, known.label) for key, known in skills_in(setting.scene.library).items())
    return dict(sorted(labels, key=lambda pair: pair[1]))


Skill = Annotated[str, OneOf("skill", _skills)]


class ProfessionListing(Listing):
    """A character trains skills from those that their profession offers."""

    kind = "profession"
    plural = "Professions"
    public = True

    description: Remark = ""
    skills: list[Skill] = Field(min_length=1, max_length=100, title="Skills offered")

    def summary(self) -> str:
        return ", ".join(map(titled, self.skills))

    def small_print(self) -> tuple[str, ...]:
        return (self.description,)

    def mentions(self) -> set[str]:
        return set(self.skills)


def _professions(setting: Setting[LiteHouseRules]) -> dict[str, str]:
    return setting.scene.library.names(ProfessionListing)


Profession = Annotated[str, OneOf("profession", _professions)]
