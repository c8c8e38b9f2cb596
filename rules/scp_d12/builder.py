"""What the character builder shows while its choices are being made."""

from typing import Any

from rules.phrases import counted, titled
from rules.problems import Problem
from rules.scp_d12 import creation
from rules.scp_d12.figures import Figures
from rules.scp_d12.house_rules import HouseRules, ScpScene
from rules.scp_d12.prices import undiscounted_skill_price
from rules.scp_d12.sheet import ScpSheet
from rules.scp_d12.tables import (
    FORMULAS,
    GROUPS,
    LOWEST_DRAFT_STAT,
    NATURAL_CAP,
    SKILLS,
    STATS,
)
from rules.scp_d12.tags import fits
from rules.sheets import Sheet

FIELDS_ASKED_FOR = 2
SHARE_WORTH_A_WARNING = 0.1


def preview(build: creation.Build, scene: ScpScene) -> dict[str, Any]:
    house = scene.house
    sheet = creation.with_ranks(ScpSheet(name="", stats={}), build, scene.library)
    figures, spent = Figures(sheet, house), creation.cost(sheet, house)

    def skill_row(rank: int = 1, **row: Any) -> dict[str, Any]:
        price = undiscounted_skill_price(rank) if rank < house.skill_cap else None
        return {"rank": rank, "next": price, "min": 1, "max": house.skill_cap, **row}

    def stat_row(stat: str) -> dict[str, Any]:
        rank = sheet.stats[stat]
        return {
            "key": stat,
            "label": STATS[stat],
            "rank": rank,
            "next": house.prices.stat(rank) if rank < NATURAL_CAP else None,
            "min": 1 if scene.by_gm else LOWEST_DRAFT_STAT,
            "max": NATURAL_CAP,
        }

    knowledge = [skill_row(**dict(known)) for known in build.knowledge]
    return {
        "budget": {"total": house.creation_xp, "spent": spent, "left": house.creation_xp - spent},
        "problem": _problem(build, scene),
        "unused": _unused(house.creation_xp - spent, house.tags - len(build.tags), house),
        "max_hp": figures.max_hp().value,
        "max_sanity": figures.max_sanity().value,
        "stat_labels": STATS,
        "groups": {titled(group): [*map(stat_row, stats)] for group, stats in GROUPS.items()},
        "skills": [
            skill_row(sheet.rank(skill), key=skill, label=label, formula=FORMULAS[skill])
            for skill, label in SKILLS.items()
        ],
        "knowledge": knowledge + [skill_row()] * (FIELDS_ASKED_FOR - len(knowledge)),
        "invented": [
            *(skill_row(**dict(skill)) for skill in build.invented),
            skill_row(formula=("agility", "perception", "knowledge")),
        ],
        "tags_allowed": house.tags,
        "tags": [
            {
                "group": group,
                "chosen": build.tags.get(group),
                "options": {
                    skill: label
                    for skill, label in sheet.skill_labels().items()
                    if fits(sheet, skill, group)
                },
            }
            for group in GROUPS
        ],
    }


def _unused(xp: int, tags: int, house: HouseRules) -> list[str]:
    """What a player would be sorry to have left."""
    much_xp = xp > house.creation_xp * SHARE_WORTH_A_WARNING
    return [
        *([f"{xp:,} XP is unspent, and will be lost once the GM approves."] if much_xp else []),
        *([f"You can still tag {counted(tags, 'skill')}."] if tags > 0 else []),
    ]


def _problem(build: creation.Build, scene: ScpScene) -> str:
    try:
        creation.create(Sheet(name=""), build, scene)
    except Problem as problem:
        return str(problem)
    return ""
