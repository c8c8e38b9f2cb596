"""What each round of an encounter does."""

from rules.outcomes import to_owner
from rules.scp_d12.figures import Figures
from rules.scp_d12.harm import at_zero_hp, hurt, wound
from rules.scp_d12.house_rules import ScpScene
from rules.scp_d12.recovery import endings
from rules.scp_d12.sheet import ScpOutcome, ScpSheet
from rules.scp_d12.timers import counted_down


def initiative(sheet: ScpSheet, scene: ScpScene) -> int:
    return scene.dice.roll(12) + Figures(sheet, scene.house).stat("agility").value


def end_round(sheet: ScpSheet, scene: ScpScene) -> ScpOutcome:
    outcome = ScpOutcome(sheet)
    if bleeding := sum(sheet.conditions.values()):
        outcome = hurt(sheet, scene, bleeding)
    if scene.house.toughness_drain and not sheet.hp.current and outcome.sheet.status == "active":
        drained = to_owner(f"{sheet.name} is at 0 HP, and toughness drains away.")
        outcome = outcome.telling(drained).then(lambda sheet: wound(sheet, scene, 1))
    if outcome.sheet.status == "active" and not outcome.sheet.hp.current:
        outcome = outcome.then(at_zero_hp)
    return outcome.then(_count_down)


def _count_down(sheet: ScpSheet) -> ScpOutcome:
    later = sheet.but(
        panic=sheet.panic and counted_down(sheet.panic),
        effects=tuple(left for effect in sheet.effects if (left := counted_down(effect))),
    )
    return ScpOutcome(later, *endings(sheet, later))
