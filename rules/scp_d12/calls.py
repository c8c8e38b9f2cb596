"""Called rolls."""

from typing import Self

from pydantic import Field, model_validator

from rules.amounts import NUMBER_OR_DICE, AmountOrNone
from rules.calls import BLIND_HELP, Answer, AnsweredCall, CallResult, ask, keep_blind
from rules.fields import complaint
from rules.phrases import listed, signed
from rules.scp_d12.fields import Modifier, ScpAction, Skill, Stat
from rules.scp_d12.figures import Figures
from rules.scp_d12.harm import Aftermath, hurt, shake
from rules.scp_d12.house_rules import HouseRules, ScpScene
from rules.scp_d12.odds import Pool
from rules.scp_d12.rolls import CheckResult, RollResult, SkillDice, checked, named
from rules.scp_d12.sheet import ScpCall, ScpOutcome, ScpSheet


def chance_of(call: ScpCall, sheet: ScpSheet, scene: ScpScene) -> float:
    if call.skill:
        return SkillDice(modifier=call.modifier).chance(sheet, scene, call.skill)
    return Figures(sheet, scene.house).chance_of_check(call.stats, call.modifier)


class CallRoll(ScpAction):
    """Ask for a skill roll or a stat check. What failure costs is applied at once."""

    key = "call_roll"
    label = "Call for a roll"
    gm_only = True
    result = CallResult

    skill: Skill | None = None
    stats: list[Stat] = Field([], max_length=2, title="Or stat")
    modifier: Modifier = 0
    damage: AmountOrNone = Field(0, title="Damage on a failure", description=NUMBER_OR_DICE)
    sanity: AmountOrNone = Field(0, title="Sanity lost on a failure")
    blind: bool = Field(False, description=BLIND_HELP)

    @model_validator(mode="after")
    def _asks_one_thing(self) -> Self:
        if bool(self.skill) == bool(self.stats):
            raise complaint("Ask for either a skill, or one or two stats.")
        keep_blind(self.blind, self.damage, self.sanity)
        return self

    def apply(self, sheet: ScpSheet, scene: ScpScene) -> ScpOutcome:
        what = sheet.label(self.skill) if self.skill else named(self.stats)
        costs = ((self.damage, "HP"), (self.sanity, "sanity"))
        cost = listed(f"{amount} {unit}" for amount, unit in costs if amount)
        text = what + (f" at {signed(self.modifier)}" if self.modifier else "")
        text += f", or lose {cost}" if cost else ""
        return ask(
            sheet, ScpCall(id=scene.occasion or scene.dice.new_id(), text=text, **dict(self))
        )


class AnswerResult(AnsweredCall, RollResult, CheckResult, Aftermath, total=False):
    """The roll or the check, and what a failure cost."""

    amount: int
    lethal: bool


class AnswerCall(Answer[ScpSheet, HouseRules]):
    """Make a roll that the GM has called for."""

    result = AnswerResult

    pool: Pool | None = Field(None, title="Dice", description="A tag skill may use 2d6.")

    def roll(self, sheet: ScpSheet, scene: ScpScene, call: ScpCall) -> ScpOutcome:
        if call.skill:
            dice = SkillDice(modifier=call.modifier, pool=self.pool, dice=self.dice)
            outcome = dice.rolled(sheet, scene, call.skill)
        else:
            outcome = checked(sheet, scene, call.stats, self.dice, call.modifier)
        if outcome.result["success"]:
            return outcome
        if call.damage:
            outcome = outcome.then(lambda sheet: hurt(sheet, scene, call.damage))
        return (
            outcome.then(lambda sheet: shake(sheet, scene, call.sanity)) if call.sanity else outcome
        )
