"""The rows of stats and skills. Most of each changes only with a rank, an effect or a loss, and
is worked out once for as long as those stay the same."""

import math
from functools import lru_cache

from rules.scp_d12.figures import Figures
from rules.scp_d12.house_rules import HouseRules
from rules.scp_d12.odds import SIDES, Pool, likelier_pool, odds
from rules.scp_d12.shapes import SkillView, StatView
from rules.scp_d12.sheet import ScpSheet
from rules.scp_d12.tables import GROUP_OF, STATS

SLOW_TO_CHANGE = {"stats", "skills", "invented", "tags", "lost", "effects", "gear"}

Rows = tuple[dict[str, StatView], dict[str, SkillView]]


def abilities(sheet: ScpSheet, house: HouseRules) -> Rows:
    """Tag skills come first, and then trained ones."""
    stats, skills = _before_xp(sheet.model_dump_json(include={"name", *SLOW_TO_CHANGE}), house)
    stats, skills, strict = dict(stats), dict(skills), house.double_one_fails
    for key in sheet.xp.keys() | sheet.used.keys():
        xp, used = sheet.pool(key), key in sheet.used
        if stat := stats.get(key):
            stats[key] = stat | {"xp": xp, "used": used}
        elif skill := skills.get(key):
            away = _rolls_away(skill["price"], xp, skill["pool"], skill["value"], strict)
            skills[key] = skill | {"xp": xp, "used": used, "rolls_away": away}
    return stats, skills


@lru_cache(maxsize=512)
def _before_xp(document: str, house: HouseRules) -> Rows:
    """It sees only its key, so it can never be stale."""
    sheet = ScpSheet.model_validate_json(document)
    figures, tag_of = Figures(sheet, house), {skill: group for group, skill in sheet.tags.items()}
    skills = sorted(
        sheet.skill_labels().items(),
        key=lambda item: (item[0] not in tag_of, item[0] not in sheet.skills),
    )
    return (
        {stat: _stat(figures, stat) for stat in STATS},
        {key: _skill(figures, key, name, tag_of.get(key)) for key, name in skills},
    )


def _stat(figures: Figures, stat: str) -> StatView:
    sheet, value = figures.sheet, figures.stat(stat).value
    return {
        "label": STATS[stat],
        "group": GROUP_OF[stat],
        "natural": sheet.stats[stat],
        "value": value,
        "lost": sheet.lost.get(stat, 0),
        "xp": 0,
        "price": figures.stat_price(stat),
        "used": False,
        "chance": figures.chance_of_check([stat]),
    }


def _skill(figures: Figures, skill: str, label: str, tag: str | None) -> SkillView:
    sheet, strict = figures.sheet, figures.house.double_one_fails
    value, worked = figures.skill(skill).value, figures.skill_price(skill)
    price = worked.value if worked else None
    pool: Pool = likelier_pool(value, strict) if tag else "d12"
    return {
        "label": label,
        "formula": sheet.formula(skill),
        "rank": sheet.rank(skill),
        "value": value,
        "xp": 0,
        "price": price,
        "used": False,
        "tag": tag,
        "pool": pool,
        "chances": {
            dice: odds(dice, value, strict).chance for dice in SIDES if tag or dice == pool
        },
        "rolls_away": _rolls_away(price, 0, pool, value, strict),
    }


def _rolls_away(price: int | None, xp: int, pool: Pool, value: int, strict: bool) -> int | None:
    pace = odds(pool, value, strict).xp_per_roll
    return math.ceil(round(max(0, price - xp) / pace, 6)) if price and pace else None
