"""The working behind each number on the sheet, in words."""

from rules.phrases import percent
from rules.scp_d12.care import restoring_price
from rules.scp_d12.figures import Figures
from rules.scp_d12.house_rules import ScpScene
from rules.scp_d12.odds import SIDES, odds
from rules.scp_d12.sheet import ScpSheet
from rules.scp_d12.tables import NATURAL_CAP, STATS, TARGET


def working(sheet: ScpSheet, scene: ScpScene) -> dict[str, list[str]]:
    figures = Figures(sheet, scene.house)
    return {
        "hp": [figures.max_hp().explain("Maximum HP"), figures.hp_per_hour().explain("HP an hour")],
        "sanity": [
            figures.max_sanity().explain("Maximum sanity"),
            figures.sanity_per_hour().explain("Sanity an hour"),
        ],
        **{stat: _stat(figures, stat) for stat in STATS},
        **{skill: _skill(figures, skill) for skill in sheet.skill_labels()},
    }


def _stat(figures: Figures, stat: str) -> list[str]:
    sheet, worked, price = figures.sheet, figures.stat(stat), figures.stat_price(stat)
    chance = percent(figures.chance_of_check([stat]))
    lines = [
        worked.explain(STATS[stat]),
        f"A check is d12 + {figures.check_value([stat])} against {TARGET}: {chance}",
        f"Rank {sheet.stats[stat] + 1} costs {price} XP, whatever the effects"
        if price
        else f"XP raises a stat no higher than {NATURAL_CAP}",
    ]
    if stat in sheet.lost:
        lines.append(restoring_price(sheet, stat, figures.house).explain("Restoring a point costs"))
    return lines


def _skill(figures: Figures, skill: str) -> list[str]:
    sheet, house = figures.sheet, figures.house
    worked, price = figures.skill(skill), figures.skill_price(skill)
    pools = [pool for pool in SIDES if pool == "d12" or skill in sheet.tags.values()]
    return [
        worked.explain(sheet.label(skill)),
        *(
            f"A {pool} roll needs {TARGET - worked.value} to reach {TARGET}: "
            + percent(odds(pool, worked.value, house.double_one_fails).chance)
            for pool in pools
        ),
        price.explain(f"Rank {sheet.rank(skill) + 1} costs")
        if price
        else f"XP raises a skill no higher than {house.skill_cap}",
    ]
