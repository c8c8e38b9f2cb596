"""Building a character: ranks, fields of Knowledge, tags, and what they cost."""

from typing import Annotated

from pydantic import Field
from pydantic_core import PydanticCustomError

from rules.fields import Key, Name, OneOf, key_of
from rules.inputs import Input
from rules.lifecycle import Drafting
from rules.phrases import listed, titled
from rules.problems import Invalid, Refusal
from rules.scp_d12.fields import Rank, ScpAction, Stat
from rules.scp_d12.figures import stat_price, undiscounted_skill_price
from rules.scp_d12.gauges import filled
from rules.scp_d12.house_rules import HouseRules, ScpScene
from rules.scp_d12.inventions import Slots, field_of_knowledge, invention, with_invention
from rules.scp_d12.sheet import Invention, ScpOutcome, ScpSheet
from rules.scp_d12.tables import (
    GROUP_OF,
    GROUPS,
    LOWEST_DRAFT_STAT,
    MAX_INVENTED_SKILLS,
    NATURAL_CAP,
    ORDINARY,
    SKILLS,
    STATS,
)
from rules.sheets import Sheet

Group = Annotated[str, OneOf("group", {group: titled(group) for group in GROUPS})]


class KnownField(Input):
    field: Annotated[Name, Field(max_length=60)]
    rank: Rank = 1


class InventedSkill(Input):
    name: Name
    formula: Slots
    rank: Rank = 1


class Build(Input):
    stats: dict[Stat, Rank] = Field({}, description="Natural ranks. The rest are 4.")
    skills: dict[Key, Rank] = Field({}, max_length=100, description="Ranks. The rest are 1.")
    knowledge: list[KnownField] = Field([], max_length=MAX_INVENTED_SKILLS)
    invented: list[InventedSkill] = Field([], max_length=MAX_INVENTED_SKILLS)
    tags: dict[Group, Key] = Field({}, description="The tag skill under each group.")

    def inventions(self) -> list[tuple[Invention, int]]:
        return [
            *((field_of_knowledge(known.field), known.rank) for known in self.knowledge),
            *((invention(skill.name, skill.formula), skill.rank) for skill in self.invented),
        ]


def stat_cost(rank: int, house: HouseRules) -> int:
    """What a draft pays for a stat, or gets back if it is below the ordinary 4."""
    bought = sum(stat_price(step, house) for step in range(ORDINARY, rank))
    return bought - sum(stat_price(step, house) for step in range(rank, ORDINARY))


def skill_cost(rank: int) -> int:
    return sum(map(undiscounted_skill_price, range(1, rank)))


def cost(sheet: ScpSheet, house: HouseRules) -> int:
    stats = sum(stat_cost(rank, house) for rank in sheet.stats.values())
    return stats + sum(map(skill_cost, sheet.skills.values()))


def with_ranks(sheet: ScpSheet, build: Build) -> ScpSheet:
    """The build's ranks and skills on a sheet, not yet held to any limit."""
    invented: dict[str, Invention] = {}
    ranks = {}
    for skill, rank in build.inventions():
        invented = with_invention(invented, skill)
        ranks[key_of(skill.name)] = rank
    sheet = sheet.but(invented=invented)
    ranks |= {_skill(sheet, "skills", name): rank for name, rank in build.skills.items()}
    return sheet.but(
        stats=dict.fromkeys(STATS, ORDINARY) | build.stats,
        skills={skill: rank for skill, rank in ranks.items() if rank > 1},
    )


def _skill(sheet: ScpSheet, attr: str, name: str) -> str:
    try:
        return OneOf("skill", sheet.skill_labels()).match(name)
    except PydanticCustomError as unknown:
        raise Invalid.field(attr, unknown.message()) from None


def fits(sheet: ScpSheet, skill: str, group: str) -> bool:
    return any(GROUP_OF[stat] == group for stat in sheet.formula(skill))


def with_tags(sheet: ScpSheet, chosen: dict[str, str], house: HouseRules) -> ScpSheet:
    tags = {group: _skill(sheet, f"tags.{group}", name) for group, name in chosen.items()}
    # A stricter house rule takes away nothing that was already tagged.
    if len(tags) > max(house.tags, len(sheet.tags)):
        raise Refusal("too_many_tags", f"You may tag {house.tags} skills, not {len(tags)}.")
    if len(set(tags.values())) < len(tags):
        raise Refusal("illegal_tag", "Each tag must be a different skill.")
    for group, skill in tags.items():
        if not fits(sheet, skill, group):
            homes = listed((home for home in GROUPS if fits(sheet, skill, home)), "or")
            detail = f"{sheet.label(skill)} uses no {group} stat; tag it under {homes}."
            raise Refusal("illegal_tag", detail)
    return sheet.but(tags=tags)


def check_caps(sheet: ScpSheet, house: HouseRules, before: ScpSheet) -> None:
    if sheet.kind == "npc":
        return
    for stat, rank in sheet.stats.items():
        if rank > NATURAL_CAP:
            raise Refusal("cap_reached", f"{STATS[stat]} can be {NATURAL_CAP} at most, not {rank}.")
    for skill, rank in sheet.skills.items():
        if rank > max(house.skill_cap, before.rank(skill)):
            detail = f"{sheet.label(skill)} can be {house.skill_cap} at most, not {rank}."
            raise Refusal("cap_reached", detail)


def _check_budget(sheet: ScpSheet, house: HouseRules) -> None:
    for stat, rank in sheet.stats.items():
        if rank < LOWEST_DRAFT_STAT:
            detail = f"{STATS[stat]} cannot start below {LOWEST_DRAFT_STAT}."
            raise Refusal("below_minimum", detail)
    if (spent := cost(sheet, house)) > house.creation_xp:
        detail = f"This character costs {spent} XP; you have {house.creation_xp}."
        raise Refusal("not_enough_xp", detail)


def _built(blank: ScpSheet, build: Build, scene: ScpScene) -> ScpSheet:
    sheet = with_tags(with_ranks(blank, build), build.tags, scene.house)
    check_caps(sheet, scene.house, blank)
    if not scene.by_gm:
        _check_budget(sheet, scene.house)
    return filled(sheet, scene.house)


def create(common: Sheet, build: Build, scene: ScpScene) -> ScpSheet:
    blank = ScpSheet(**dict(common), stats={}, drops_at_zero=common.kind == "npc")
    return _built(blank, build, scene)


def build_of(sheet: ScpSheet) -> Build:
    knowledge, invented = [], []
    for key, skill in sorted(sheet.invented.items()):
        field = skill.name.removeprefix("Knowledge (").removesuffix(")")
        if field_of_knowledge(field) == skill:
            knowledge.append(KnownField(field=field, rank=sheet.rank(key)))
        else:
            slots = list(skill.formula)
            invented.append(InventedSkill(name=skill.name, formula=slots, rank=sheet.rank(key)))
    skills = {skill: rank for skill, rank in sheet.skills.items() if skill in SKILLS}
    return Build(
        stats=sheet.stats, skills=skills, knowledge=knowledge, invented=invented, tags=sheet.tags
    )


class Revise(ScpAction, Build, Drafting):
    """Replace a draft's choices, and hand it to the GM again."""

    key = "revise"
    label = "Revise the draft"
    statuses = ("draft",)

    name: Name | None = None

    def apply(self, sheet: ScpSheet, scene: ScpScene) -> ScpOutcome:
        return self.drafted(_built(sheet.but(name=self.name or sheet.name), self, scene))
