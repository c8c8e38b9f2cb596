"""What happens as game time passes."""

from dataclasses import replace

from rules.outcomes import Line, to_gm, to_owner
from rules.phrases import MINUTES_AN_HOUR, listed
from rules.scp_d12.figures import Figures
from rules.scp_d12.gauges import change_of_look, settle, with_hp
from rules.scp_d12.house_rules import ScpScene
from rules.scp_d12.sheet import Gauge, ScpOutcome, ScpSheet


def next_change(sheet: ScpSheet) -> int | None:
    minutes = [
        sheet.hp.next_hour,
        sheet.sanity.next_hour,
        sheet.panic.ends_at if sheet.panic else None,
        *(effect.ends_at for effect in sheet.effects),
    ]
    return min((minute for minute in minutes if minute is not None), default=None)


def catch_up(before: ScpSheet, scene: ScpScene) -> ScpOutcome:
    """Rates change only when an effect ends, so each stretch between endings is one sum."""
    sheet, regained = before, {"hp": 0, "sanity": 0}
    ends = {effect.ends_at for effect in sheet.effects if effect.ends_at is not None}
    for minute in sorted({scene.minute, *(end for end in ends if end < scene.minute)}):
        figures = Figures(sheet, scene.house)
        hp = _recovered(sheet.hp, figures.hp_per_hour().value, figures.max_hp().value, minute)
        sanity = _recovered(
            sheet.sanity, figures.sanity_per_hour().value, figures.max_sanity().value, minute
        )
        regained["hp"] += hp.current - sheet.hp.current
        regained["sanity"] += sanity.current - sheet.sanity.current
        lasting = tuple(e for e in sheet.effects if e.ends_at is None or e.ends_at > minute)
        # Judged before an ending effect can raise the maximum again.
        wounded = sheet.wounded and hp.current < figures.max_hp().value
        sheet = with_hp(sheet, hp).but(sanity=sanity, effects=lasting, wounded=wounded)
        sheet = settle(sheet, replace(scene, minute=minute))
    if sheet.panic and sheet.panic.ends_at <= scene.minute:
        sheet = sheet.but(panic=None)
    return ScpOutcome(
        sheet,
        *regained_line(sheet, **regained),
        *endings(before, sheet),
        *change_of_look(before, sheet),
    )


def _recovered(gauge: Gauge, per_hour: int, maximum: int, now: int) -> Gauge:
    if gauge.next_hour is None or gauge.next_hour > now:
        return gauge
    hours = (now - gauge.next_hour) // MINUTES_AN_HOUR + 1
    current = gauge.current + hours * per_hour
    if current >= maximum:
        return Gauge(current=maximum)
    return Gauge(current=current, next_hour=gauge.next_hour + hours * MINUTES_AN_HOUR)


def regained_line(sheet: ScpSheet, hp: int, sanity: int) -> list[Line]:
    gains = listed(
        f"{amount} {unit}" for amount, unit in ((hp, "HP"), (sanity, "sanity")) if amount
    )
    return [to_owner(f"{sheet.name} recovers {gains}.", hp=hp, sanity=sanity)] if gains else []


def endings(before: ScpSheet, after: ScpSheet) -> list[Line]:
    lines = [
        (to_gm if effect.hidden else to_owner)(f"{effect.name} wears off {after.name}.")
        for effect in before.effects
        if all(effect.id != kept.id for kept in after.effects)
    ]
    if before.panic and not after.panic:
        lines.append(to_owner(f"{after.name} stops panicking."))
    return lines
