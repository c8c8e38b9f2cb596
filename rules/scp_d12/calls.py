"""Called rolls."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.amounts import AmountOrNone
from rules.calls import BLIND_HELP, Answer, AnsweredCall, CallResult, ask, keep_blind
from rules.fields import complaint
from rules.form_marks import Shortlist
from rules.phrases import listed, signed
from rules.scp_d12.fields import Modifier, ScpAction, ScpSubject, Skill, Stat
from rules.scp_d12.figures import Figures
from rules.scp_d12.harm import Aftermath, hurt, shake
from rules.scp_d12.house_rules import HouseRules, ScpScene
from rules.scp_d12.rolls import (
    CheckResult,
    RollResult,
    SkillDice,
    TagPool,
    checked,
    named,
    pools_for,
)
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
    stats: list[Stat] = Field([], max_length=2)
    modifier: Modifier = 0
    damage: AmountOrNone = Field(0, title="Damage on a failure")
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


def _pools(subject: ScpSubject) -> dict[str, str]:
    return pools_for(subject.sheet, (call.skill for call in subject.sheet.calls))


class AnswerCall(Answer[ScpSheet, HouseRules]):
    """Make a roll that the GM has called for."""

    result = AnswerResult

    pool: Annotated[TagPool, Shortlist(_pools)] = None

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
