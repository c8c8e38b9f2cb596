"""The sheet as its owner or a GM reads it."""

from typing import cast

from rules.calls import call_view
from rules.gear import ItemView, item_view
from rules.scp_d12 import creation
from rules.scp_d12.abilities import abilities
from rules.scp_d12.attacks import kept_attacks, weapon_summary
from rules.scp_d12.calls import chance_of
from rules.scp_d12.care import care_for, restoring_price
from rules.scp_d12.conditions import conditions_of
from rules.scp_d12.effects import amounts_of, effects_seen
from rules.scp_d12.figures import Figures
from rules.scp_d12.gauges import STOPS_HEALING
from rules.scp_d12.house_rules import ScpScene
from rules.scp_d12.owed import OWED_STATS
from rules.scp_d12.shapes import EffectView, GaugeView, HitView, ScpView
from rules.scp_d12.sheet import Effect, Gauge, ScpItem, ScpSheet
from rules.scp_d12.tables import STATS
from rules.scp_d12.throws import counts_for_xp


def describe(sheet: ScpSheet, scene: ScpScene) -> ScpView:
    house, last, panic = scene.house, sheet.open_split, sheet.panic
    figures = Figures(sheet, house)
    stats, skills = abilities(sheet, house)
    view: ScpView = {
        "hp": _gauge(sheet.hp, figures.max_hp().value, figures.hp_per_hour().value, scene),
        "sanity": _gauge(
            sheet.sanity, figures.max_sanity().value, figures.sanity_per_hour().value, scene
        ),
        "conditions": conditions_of(sheet),
        "hp_paused_by": [name for name in STOPS_HEALING if name in sheet.conditions],
        "due": list(sheet.due),
        "due_chances": {
            due: figures.chance_of_check(used)
            for due, used in OWED_STATS.items()
            if due in sheet.due
        },
        "panic": {
            "length": panic.length,
            "unit": panic.unit,
            "left": panic.rounds_left or max(0, panic.ends_at - scene.minute),
        }
        if panic
        else None,
        "free_xp": sheet.free_xp,
        "practice": not counts_for_xp(scene),
        "other_splits": [split for split in last.legal if split != last.chosen] if last else [],
        "creation_xp_left": (
            house.creation_xp - creation.cost(sheet, house) if sheet.status == "draft" else None
        ),
        "stats": stats,
        "skills": skills,
        "effects": [_effect(effect, sheet, scene) for effect in effects_seen(sheet, scene)],
        "quirks": [
            {"id": q.id, "name": q.name, "text": q.text, "price": q.price} for q in sheet.quirks
        ],
        "losses": [
            {
                "stat": stat,
                "points": sheet.lost[stat],
                "care": care_for(stat),
                "price": restoring_price(sheet, stat, house).value,
            }
            for stat in STATS
            if stat in sheet.lost
        ],
        "gear": [_item(item, sheet, scene) for item in sheet.gear],
        "calls": [call_view(call, chance_of(call, sheet, scene)) for call in sheet.calls],
        "proposals": [{"id": p.id, "name": p.name, "formula": p.formula} for p in sheet.proposals],
        "free_tags": max(0, house.tags - len(sheet.tags)),
    }
    if scene.by_gm:
        view["attacks"] = [{"id": pk, "summary": does} for pk, does in kept_attacks(sheet).items()]
        view["hits"] = [cast(HitView, dict(hit)) for hit in sheet.hits]
    return view


def _item(item: ScpItem, sheet: ScpSheet, scene: ScpScene) -> ItemView:
    has_effect = item.effect is not None and (scene.by_gm or not item.effect.hidden)
    return item_view(
        item, _summary(item, sheet), is_weapon=bool(item.weapon), has_effect=has_effect
    )


def _summary(item: ScpItem, sheet: ScpSheet) -> str:
    if item.weapon:
        return weapon_summary(item.weapon, sheet.label(item.weapon.skill))
    return amounts_of(item.effect, sheet.label) if item.effect else ""


def _gauge(gauge: Gauge, maximum: int, per_hour: int, scene: ScpScene) -> GaugeView:
    wait = None if gauge.next_hour is None else max(0, gauge.next_hour - scene.minute)
    return {"current": gauge.current, "max": maximum, "per_hour": per_hour, "minutes_to_next": wait}


def _effect(effect: Effect, sheet: ScpSheet, scene: ScpScene) -> EffectView:
    view: EffectView = {
        "id": effect.id,
        "name": effect.name,
        "on": effect.on,
        "permanent": effect.permanent,
        "supernatural": effect.supernatural,
        "equipment": effect.equipment,
        "stats": effect.stats,
        "skills": effect.skills,
        "summary": amounts_of(effect, sheet.label),
        "minutes_left": None if effect.ends_at is None else max(0, effect.ends_at - scene.minute),
        "rounds_left": effect.rounds_left,
    }
    if scene.by_gm:
        view["hidden"] = effect.hidden
        if secret := effect.secret:
            view["secret"] = {
                "note": secret.note,
                "all": secret.all,
                "stats": secret.stats,
                "skills": secret.skills,
                "summary": amounts_of(secret, sheet.label),
            }
    return view
