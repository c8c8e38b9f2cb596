"""The sheet as its owner or a GM reads it, and the working behind its numbers."""

from typing import NotRequired

from typing_extensions import TypedDict

from rules.calls import CallView, call_view
from rules.cthulhu_lite.checks import trial_for
from rules.cthulhu_lite.occult import trial_of
from rules.cthulhu_lite.sheet import LiteItem, LiteScene, LiteSheet, Power, Ritual
from rules.cthulhu_lite.skills import ProfessionListing, skills_in
from rules.cthulhu_lite.tables import SIDES, STATS
from rules.cthulhu_lite.throws import chance, skill_target
from rules.cthulhu_lite.weapons import weapon_summary
from rules.gear import ItemView, item_view
from rules.phrases import percent


class LiteGaugeView(TypedDict):
    current: int
    max: int


class LiteStatView(TypedDict):
    label: str
    value: int
    chance: float


class LiteSkillView(TypedDict):
    label: str
    stat: str
    trained: bool
    target: int
    chance: float


class PowerView(TypedDict):
    id: str
    name: str
    description: str
    checks: int
    chance: float
    tools: NotRequired[str]
    penalty: NotRequired[int]
    mishap: NotRequired[str]


class LiteView(TypedDict):
    """Only a draft whose stats were rolled has `changed_from_roll`."""

    wounds: LiteGaugeView
    sanity: LiteGaugeView
    profession: str | None
    trained: list[str]
    skill_slots: int
    changed_from_roll: NotRequired[list[str]]
    stats: dict[str, LiteStatView]
    skills: dict[str, LiteSkillView]
    powers: list[PowerView]
    rituals: list[PowerView]
    gear: list[ItemView]
    calls: list[CallView]


def describe(sheet: LiteSheet, scene: LiteScene) -> LiteView:
    trained_first = sorted(
        skills_in(scene.library).items(), key=lambda pair: (pair[0] not in sheet.trained, pair[1])
    )
    view: LiteView = {
        "wounds": {"current": sheet.wounds, "max": sheet.stats["constitution"]},
        "sanity": {"current": sheet.sanity, "max": sheet.max_sanity().value},
        "profession": scene.library.names(ProfessionListing).get(sheet.profession or ""),
        "trained": list(sheet.trained),
        "skill_slots": sheet.skill_slots().value,
        "stats": {
            stat: {"label": label, "value": sheet.stats[stat], "chance": chance(sheet.stats[stat])}
            for stat, label in STATS.items()
        },
        "skills": {key: _skill(sheet, key, *known) for key, known in trained_first},
        "powers": [_power(power, sheet, scene) for power in sheet.powers],
        "rituals": [_power(ritual, sheet, scene) for ritual in sheet.rituals],
        "gear": [*map(_item, sheet.gear)],
        "calls": [call_view(call, trial_for(call, sheet, scene).chance) for call in sheet.calls],
    }
    if sheet.status == "draft" and sheet.rolled:
        view["changed_from_roll"] = sheet.changed_from_roll()
    return view


def _skill(sheet: LiteSheet, key: str, label: str, stat: str) -> LiteSkillView:
    target = skill_target(sheet, key, stat).value
    trained = key in sheet.trained
    return {
        "label": label,
        "stat": stat,
        "trained": trained,
        "target": target,
        "chance": chance(target),
    }


def _item(item: LiteItem) -> ItemView:
    summary = weapon_summary(item.weapon) if item.weapon else ""
    return item_view(item, summary, is_weapon=bool(item.weapon))


def _power(power: Power, sheet: LiteSheet, scene: LiteScene) -> PowerView:
    view: PowerView = {
        "id": power.id,
        "name": power.name,
        "description": power.description,
        "checks": power.checks,
        "chance": trial_of(power, sheet, scene).chance,
    }
    if isinstance(power, Ritual):
        view["tools"], view["penalty"] = power.tools, power.penalty
        if scene.by_gm:
            view["mishap"] = power.mishap
    return view


def working(sheet: LiteSheet, scene: LiteScene) -> dict[str, list[str]]:
    def odds(target: int) -> str:
        return f"A d20 passes below {target}, and a {SIDES} never does: {percent(chance(target))}"

    targets = {
        key: (known.label, skill_target(sheet, key, known.stat))
        for key, known in skills_in(scene.library).items()
    }
    trials = {known.id: trial_of(known, sheet, scene) for known in (*sheet.powers, *sheet.rituals)}
    return {
        "wounds": [
            f"Wounds kill when they reach constitution, which is {sheet.stats['constitution']}"
        ],
        "sanity": [sheet.max_sanity().explain("Maximum sanity")],
        "trained": [sheet.skill_slots().explain("Trained skills")],
        **{stat: [odds(score)] for stat, score in sheet.stats.items()},
        **{key: [aim.explain(label), odds(aim.value)] for key, (label, aim) in targets.items()},
        **{
            key: [
                f"Each {trial.label} check, with its penalty of {trial.penalty}, needs below "
                f"{trial.target}: {percent(chance(trial.target, trial.penalty))}",
                f"All {trial.times} must pass: {percent(trial.chance)}",
            ]
            for key, trial in trials.items()
        },
    }
