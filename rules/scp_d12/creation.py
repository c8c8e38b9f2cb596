"""Building a character: ranks, fields of Knowledge, tags, and what they cost."""

from typing import Annotated

from pydantic import Field

from rules.fields import MAX_AMOUNT, Name, key_of
from rules.form_marks import Tick
from rules.inputs import Input
from rules.library import Library
from rules.lifecycle import Drafting
from rules.problems import Invalid, Refusal
from rules.scp_d12.fields import AnySkill, Rank, ScpAction, Stat
from rules.scp_d12.gauges import filled
from rules.scp_d12.house_rules import HouseRules, ScpScene
from rules.scp_d12.inventions import Slots, field_of_knowledge, invention, with_invention
from rules.scp_d12.prices import undiscounted_skill_price
from rules.scp_d12.sheet import Invention, ScpOutcome, ScpSheet
from rules.scp_d12.tables import (
    LOWEST_DRAFT_STAT,
    MAX_INVENTED_SKILLS,
    NATURAL_CAP,
    ORDINARY,
    SKILLS,
    STATS,
)
from rules.scp_d12.tags import Group, fits, known_skill, with_tags
from rules.sheets import Sheet

LONGEST_FIELD = 60


class KnownField(Input):
    field: Annotated[Name, Field(max_length=LONGEST_FIELD)]
    rank: Rank = 1


class InventedSkill(Input):
    name: Name
    formula: Slots
    rank: Rank = 1


class NpcTraits(Input):
    max_hp: int | None = Field(
        default=None,
        ge=0,
        le=MAX_AMOUNT,
        title="Maximum HP",
        description="With 0, it follows from the stats.",
    )
    mindless: Annotated[bool | None, Tick(False)] = Field(
        default=None, description="It has no sanity to lose."
    )
    drops_at_zero: Annotated[bool | None, Tick(True)] = Field(
        default=None,
        title="Drops at 0 HP",
        description="With no roll to stay conscious, as is usual for an NPC.",
    )

    def with_traits(self, sheet: ScpSheet) -> ScpSheet:
        given = {"mindless": self.mindless, "drops_at_zero": self.drops_at_zero}
        traits: dict[str, object] = {name: on for name, on in given.items() if on is not None}
        if self.max_hp is not None:
            traits["fixed_max_hp"] = self.max_hp or None
        if sheet.kind != "npc" and any(traits.values()):
            raise Invalid.field(None, "Only an NPC can be mindless, drop, or have its HP set.")
        return sheet.but(**traits)


class Build(NpcTraits):
    stats: dict[Stat, Rank] = Field({}, description="Natural ranks. The rest are 4.")
    skills: dict[AnySkill, Rank] = Field({}, max_length=100, description="Ranks. The rest are 1.")
    knowledge: list[KnownField] = Field([], max_length=MAX_INVENTED_SKILLS)
    invented: list[InventedSkill] = Field([], max_length=MAX_INVENTED_SKILLS)
    tags: dict[Group, AnySkill] = Field({}, description="The tag skill under each group.")

    def inventions(self, library: Library) -> list[tuple[Invention, int]]:
        return [
            *((field_of_knowledge(known.field, library), known.rank) for known in self.knowledge),
            *((invention(skill.name, skill.formula), skill.rank) for skill in self.invented),
        ]


def stat_cost(rank: int, house: HouseRules) -> int:
    """What a draft pays for a stat, or gets back if it is below the ordinary 4."""
    bought = sum(map(house.prices.stat, range(ORDINARY, rank)))
    return bought - sum(map(house.prices.stat, range(rank, ORDINARY)))


def skill_cost(rank: int) -> int:
    return sum(map(undiscounted_skill_price, range(1, rank)))


def cost(sheet: ScpSheet, house: HouseRules) -> int:
    stats = sum(stat_cost(rank, house) for rank in sheet.stats.values())
    return stats + sum(map(skill_cost, sheet.skills.values()))


def with_skills(sheet: ScpSheet, ranks: dict[str, int]) -> ScpSheet:
    named = {known_skill(sheet, "skills", name): rank for name, rank in ranks.items()}
    return sheet.but(skills={key: rank for key, rank in (sheet.skills | named).items() if rank > 1})


def with_ranks(sheet: ScpSheet, build: Build, library: Library) -> ScpSheet:
    """The build's ranks and skills in place of the sheet's, not yet held to any limit."""
    invented: dict[str, Invention] = {}
    ranks = {}
    for skill, rank in build.inventions(library):
        invented = with_invention(invented, skill)
        ranks[key_of(skill.name)] = rank
    stats = dict.fromkeys(STATS, ORDINARY) | build.stats
    blank = sheet.but(stats=stats, invented=invented, skills={}, tags={})
    return with_skills(blank, ranks | build.skills)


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
    ranked = with_ranks(build.with_traits(blank), build, scene.library)
    held = {
        group: skill
        for group, skill in blank.tags.items()
        if skill in ranked.skill_labels() and fits(ranked, skill, group)
    }
    sheet = with_tags(ranked.but(tags=held), build.tags, scene.house)
    check_caps(sheet, scene.house, blank)
    if not scene.by_gm:
        _check_budget(sheet, scene.house)
    return filled(sheet, scene.house)


def create(common: Sheet, build: Build, scene: ScpScene) -> ScpSheet:
    blank = ScpSheet(**dict(common), stats={}, drops_at_zero=common.kind == "npc")
    return _built(blank, build, scene)


def copy(sheet: ScpSheet, scene: ScpScene) -> ScpSheet:
    kept = {"name", "kind", "hidden", "stats", "skills", "invented", "tags", "gear", "attacks"}
    traits = {"fixed_max_hp", "mindless", "drops_at_zero"}
    untimed = tuple(effect for effect in sheet.effects if effect.ends_at is None)
    return filled(ScpSheet(**sheet.model_dump(include=kept | traits), effects=untimed), scene.house)


def build_of(sheet: ScpSheet, scene: ScpScene) -> Build:
    knowledge, invented = [], []
    for key, skill in sorted(sheet.invented.items()):
        field = skill.name.removeprefix("Knowledge (").removesuffix(")")
        if 0 < len(field) <= LONGEST_FIELD and field_of_knowledge(field, scene.library) == skill:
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
