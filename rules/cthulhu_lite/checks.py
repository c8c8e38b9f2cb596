"""Checks, saves against horror, and the GM's calls for either."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from rules.amounts import NUMBER_OR_DICE, Amount, AmountOrNone
from rules.calls import BLIND_HELP, Answer, AnsweredCall, CallResult, ask, keep_blind
from rules.concealment import Concealable, conceal
from rules.cthulhu_lite.harm import LiteDamageResult, LiteSanityResult, shake, wound
from rules.cthulhu_lite.sheet import LiteCall, LiteHouseRules, LiteOutcome, LiteScene, LiteSheet
from rules.cthulhu_lite.skills import LiteAction, Skill, Stat
from rules.cthulhu_lite.tables import SIDES, TRAINED_TARGET
from rules.cthulhu_lite.throws import Trial, flags_for
from rules.fields import Faces, complaint
from rules.inputs import Input
from rules.outcomes import to_table
from rules.phrases import listed, signed
from rules.results import Result

Penalty = Annotated[int, Field(ge=-20, le=20, description="Added to the die. Below 0 is a bonus.")]
Times = Annotated[int, Field(ge=1, le=20)]
RealDice = Annotated[
    Faces | None,
    Field(title="Real dice", description="A face for each d20, with spaces. Blank rolls for you."),
]


def drama(result: Mapping[str, Any]) -> int:
    """Natural ones and twenties."""
    return sum(face in (1, SIDES) for face in result.get("dice", ()))


class TrialResult(Result, total=False):
    dice: list[int]
    target: int
    success: bool


def tried(
    sheet: LiteSheet,
    scene: LiteScene,
    trial: Trial,
    typed: list[int] | None,
    deed: str,
    **result: str,
) -> LiteOutcome:
    rolled = trial.roll(scene, typed)
    return LiteOutcome(
        sheet,
        to_table(f"{sheet.name} {deed}: {rolled}.", **result, **rolled.result()),
        flags=flags_for(typed, trial.penalty, scene),
    )


class Asked(Input):
    skill: Skill | None = None
    stat: Stat | None = Field(None, title="Or a stat")
    penalty: Penalty = 0
    times: Times = Field(1, title="Rolls", description="Every one must pass.")

    @model_validator(mode="after")
    def _names_one_thing(self) -> Self:
        if (self.skill is None) == (self.stat is None):
            raise complaint("Name one skill or one stat.")
        return self


def trial_for(asked: Asked | LiteCall, sheet: LiteSheet, scene: LiteScene) -> Trial:
    return Trial.of(sheet, scene, asked.skill or asked.stat or "", asked.penalty, asked.times)


def _checked(
    asked: Asked | LiteCall, sheet: LiteSheet, scene: LiteScene, typed: list[int] | None
) -> LiteOutcome:
    trial, key = trial_for(asked, sheet, scene), asked.skill or asked.stat or ""
    return tried(sheet, scene, trial, typed, f"checks {trial.label}", checked=key)


class LiteCheckResult(TrialResult, total=False):
    """Empty for the player of a blind check."""

    checked: str


class LiteCheck(LiteAction, Concealable, Asked):
    __doc__ = f"Roll a d20 below the target: {TRAINED_TARGET} if trained, and otherwise the stat."

    key = "check"
    label = "Check"
    result = LiteCheckResult

    dice: RealDice = None

    def odds(self, sheet: LiteSheet, scene: LiteScene) -> dict[str, float]:
        return {"success": trial_for(self, sheet, scene).chance}

    def apply(self, sheet: LiteSheet, scene: LiteScene) -> LiteOutcome:
        outcome, what = _checked(self, sheet, scene, self.dice), trial_for(self, sheet, scene).label
        return conceal(outcome, sheet, what, self.secrecy, by_gm=scene.by_gm)


class HorrorResult(TrialResult, LiteSanityResult):
    """The saves, and what a failure cost."""


class Horror(LiteAction):
    """Make will saves against a sight. Failing any of them costs the loss, once."""

    key = "horror"
    label = "Face a horror"
    result = HorrorResult

    saves: Times = Field(1, title="Will saves", description="How many the GM asks for.")
    loss: Amount = Field(title="Sanity at stake", description=NUMBER_OR_DICE)
    penalty: Penalty = 0
    dice: RealDice = None

    def odds(self, sheet: LiteSheet, scene: LiteScene) -> dict[str, float]:
        return {"success": Trial.of(sheet, scene, "will", self.penalty, self.saves).chance}

    def apply(self, sheet: LiteSheet, scene: LiteScene) -> LiteOutcome:
        trial = Trial.of(sheet, scene, "will", self.penalty, self.saves)
        outcome = tried(sheet, scene, trial, self.dice, "faces a horror")
        if outcome.result["success"]:
            return outcome
        return outcome.then(lambda sheet: shake(sheet, scene, self.loss))


class CallCheck(LiteAction, Asked):
    """Ask for a check or a save. What failure costs is applied at once."""

    key = "call_roll"
    label = "Call for a roll"
    gm_only = True
    result = CallResult

    sanity: AmountOrNone = Field(0, title="Sanity lost on a failure", description=NUMBER_OR_DICE)
    wounds: AmountOrNone = Field(0, title="Wounds on a failure")
    blind: bool = Field(False, description=BLIND_HELP)

    @model_validator(mode="after")
    def _stays_blind(self) -> Self:
        keep_blind(self.blind, self.wounds, self.sanity)
        return self

    def apply(self, sheet: LiteSheet, scene: LiteScene) -> LiteOutcome:
        costs = {
            f"lose {self.sanity} sanity": self.sanity,
            f"take {self.wounds} wound{'' if str(self.wounds) == '1' else 's'}": self.wounds,
        }
        cost = listed(words for words, amount in costs.items() if amount)
        text = trial_for(self, sheet, scene).label + (f" ×{self.times}" if self.times > 1 else "")
        text += f" at {signed(self.penalty)} penalty" if self.penalty else ""
        text += f", or {cost}" if cost else ""
        return ask(
            sheet, LiteCall(id=scene.occasion or scene.dice.new_id(), text=text, **dict(self))
        )


class LiteAnswerResult(AnsweredCall, LiteCheckResult, LiteDamageResult):
    """The check, and what a failure cost."""


class AnswerCheck(Answer[LiteSheet, LiteHouseRules]):
    """Make a roll that the GM has called for."""

    result = LiteAnswerResult

    def roll(self, sheet: LiteSheet, scene: LiteScene, call: LiteCall) -> LiteOutcome:
        outcome = _checked(call, sheet, scene, self.dice)
        if outcome.result["success"]:
            return outcome
        if call.wounds:
            outcome = outcome.then(lambda sheet: wound(sheet, scene, call.wounds))
        return (
            outcome.then(lambda sheet: shake(sheet, scene, call.sanity)) if call.sanity else outcome
        )
