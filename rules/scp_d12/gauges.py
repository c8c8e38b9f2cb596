"""HP and sanity: their maxima, their hour counts, and what follows from raising them."""

from rules.game import Look
from rules.outcomes import Line, in_plain_sight
from rules.phrases import MINUTES_AN_HOUR
from rules.scp_d12.figures import Figures
from rules.scp_d12.house_rules import HouseRules, ScpScene
from rules.scp_d12.sheet import Gauge, ScpSheet
from rules.scp_d12.timers import off_the_round_count

STOPS_HEALING = ("bleeding", "poisoned")


def settle(sheet: ScpSheet, scene: ScpScene) -> ScpSheet:
    """Cut each gauge to its maximum, and start, pause or clear its count of minutes."""
    figures = Figures(sheet, scene.house)
    locked = sheet.sanity_locked and scene.encounter_open
    paused = sheet.in_encounter or sheet.status in ("dead", "draft")
    bleeding = any(name in sheet.conditions for name in STOPS_HEALING)
    if sheet.status == "dead":
        sheet = sheet.but(due=(), panic=None, conditions={})
    if not sheet.in_encounter:
        effects = tuple(off_the_round_count(effect, scene) for effect in sheet.effects)
        panic = sheet.panic and off_the_round_count(sheet.panic, scene)
        sheet = sheet.but(effects=effects, panic=panic)
    max_hp = figures.max_hp().value
    return sheet.but(
        wounded=sheet.wounded and sheet.hp.current < max_hp,
        hp=_counting(sheet.hp, max_hp, scene.minute, paused or bleeding),
        sanity=_counting(sheet.sanity, figures.max_sanity().value, scene.minute, paused or locked),
        sanity_locked=locked,
    )


def _counting(gauge: Gauge, maximum: int, now: int, paused: bool) -> Gauge:
    if gauge.current >= maximum:
        return Gauge(current=maximum)
    counted = gauge.minutes_counted
    if gauge.next_hour is not None:
        counted = max(0, MINUTES_AN_HOUR - (gauge.next_hour - now))
    if paused:
        return Gauge(current=gauge.current, minutes_counted=counted)
    return Gauge(current=gauge.current, next_hour=now + MINUTES_AN_HOUR - counted)


def filled(sheet: ScpSheet, house: HouseRules) -> ScpSheet:
    figures = Figures(sheet, house)
    return sheet.but(
        hp=Gauge(current=figures.max_hp().value), sanity=Gauge(current=figures.max_sanity().value)
    )


def with_hp(sheet: ScpSheet, hp: Gauge) -> ScpSheet:
    """Rising above 0 wakes the unconscious, and lets an owed roll lapse."""
    if sheet.hp.current == 0 < hp.current:
        sheet = sheet.without("unconscious").relieved_of("stay_conscious")
    return sheet.but(hp=hp)


def look(sheet: ScpSheet) -> Look:
    if sheet.status == "dead":
        return "dead"
    if "unconscious" in sheet.conditions:
        return "down"
    if not sheet.wounded:
        return "hurt" if "toughness" in sheet.lost else "unhurt"
    return (
        "hurt"
        if sheet.hp.current * 2 > Figures(sheet, HouseRules()).max_hp().value
        else "badly_hurt"
    )


def change_of_look(before: ScpSheet, after: ScpSheet) -> list[Line]:
    if (now := look(after)) == look(before):
        return []
    if now == "down":
        return [in_plain_sight(f"{after.name} is down.")]
    return [in_plain_sight(f"{after.name} now looks {now.replace('_', ' ')}.")]
