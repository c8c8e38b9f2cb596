"""Psychic powers and occult rituals: several checks, all of which must pass."""

from typing import Annotated, ClassVar, NotRequired

from pydantic import Field

from rules.actions import Subject
from rules.cthulhu_lite.checks import Penalty, RealDice, Times, TrialResult, tried
from rules.cthulhu_lite.sheet import (
    LiteHouseRules,
    LiteOutcome,
    LiteScene,
    LiteSheet,
    Power,
    Ritual,
)
from rules.cthulhu_lite.skills import LiteAction
from rules.cthulhu_lite.throws import Trial, flags_for
from rules.fields import Name, OneOf, Remark
from rules.gear import Gift
from rules.inputs import Input
from rules.outcomes import to_gm, to_owner
from rules.phrases import counted, sentence
from rules.results import Result
from rules.sheets import part, with_part, without_part

LiteSubject = Subject[LiteSheet, LiteHouseRules]


def trial_of(known: Power, sheet: LiteSheet, scene: LiteScene, penalty: int = 0) -> Trial:
    if isinstance(known, Ritual):
        return Trial.of(sheet, scene, "occult", known.penalty + penalty, known.checks)
    return Trial.of(sheet, scene, "psychic", penalty, known.checks)


class PowerSpec(Input):
    name: Name
    checks: Times = Field(1, description="The shakier the character is with it, the more.")
    description: Remark = ""

    def summary(self) -> str:
        return f"{counted(self.checks, 'check')}. {self.description}".strip()

    def given_to(self, sheet: LiteSheet, scene: LiteScene) -> LiteOutcome:
        power = Power(id=scene.dice.new_id(), **dict(self))
        return LiteOutcome(
            sheet.but(powers=with_part(sheet.powers, power, "powers")),
            to_owner(f"{sheet.name} gains a psychic power: {self.name}.", power=power.id),
        )


class RitualSpec(PowerSpec):
    tools: Remark = Field("", description="What it needs. The GM judges whether they are to hand.")
    penalty: Penalty = 0
    mishap: Remark = Field("", description="Only you see this, when the ritual fails.")

    def given_to(self, sheet: LiteSheet, scene: LiteScene) -> LiteOutcome:
        ritual = Ritual(id=scene.dice.new_id(), **dict(self))
        return LiteOutcome(
            sheet.but(rituals=with_part(sheet.rituals, ritual, "rituals")),
            to_owner(f"{sheet.name} learns a ritual: {self.name}.", ritual=ritual.id),
        )


class PowerListing(PowerSpec, Gift):
    kind = "power"
    plural = "Psychic powers"


class RitualListing(RitualSpec, Gift):
    kind = "ritual"
    plural = "Rituals"

    def small_print(self) -> tuple[str, ...]:
        return self.tools, self.mishap


class AddPowerResult(Result):
    power: str


class AddPower(LiteAction, PowerSpec):
    """Give a psychic power."""

    key = "add_power"
    label = "Give a power"
    gm_only = True
    result: ClassVar[type] = AddPowerResult

    def apply(self, sheet: LiteSheet, scene: LiteScene) -> LiteOutcome:
        return self.given_to(sheet, scene)


class AddRitualResult(Result):
    ritual: str


class AddRitual(AddPower, RitualSpec):
    """Teach an occult ritual."""

    key = "add_ritual"
    label = "Teach a ritual"
    result = AddRitualResult


def _powers(subject: LiteSubject) -> dict[str, str]:
    return {power.id: power.name for power in subject.sheet.powers}


def _rituals(subject: LiteSubject) -> dict[str, str]:
    return {ritual.id: ritual.name for ritual in subject.sheet.rituals}


class UsePowerResult(TrialResult):
    """`checked` is the power's id."""

    checked: str


class UsePower(LiteAction):
    """Pass every one of the power's psychic checks."""

    key = "use_power"
    label = "Use a power"
    result = UsePowerResult

    power: Annotated[str, OneOf("power", _powers)]
    penalty: Penalty = 0
    dice: RealDice = None

    def odds(self, sheet: LiteSheet, scene: LiteScene) -> dict[str, float]:
        return {
            "success": trial_of(part(sheet.powers, self.power), sheet, scene, self.penalty).chance
        }

    def apply(self, sheet: LiteSheet, scene: LiteScene) -> LiteOutcome:
        power = part(sheet.powers, self.power)
        trial = trial_of(power, sheet, scene, self.penalty)
        return tried(sheet, scene, trial, self.dice, f"uses {power.name}", checked=power.id)


class PerformRitualResult(TrialResult):
    """`checked` is the ritual's id. Only the GM gets a failure's `mishap`."""

    checked: str
    mishap: NotRequired[str]


class PerformRitual(LiteAction):
    """With its tools to hand, pass every one of the ritual's occult checks."""

    key = "perform_ritual"
    label = "Perform a ritual"
    result = PerformRitualResult

    ritual: Annotated[str, OneOf("ritual", _rituals)]
    penalty: Penalty = 0
    dice: RealDice = None

    def odds(self, sheet: LiteSheet, scene: LiteScene) -> dict[str, float]:
        ritual = part(sheet.rituals, self.ritual)
        return {"success": trial_of(ritual, sheet, scene, self.penalty).chance}

    def apply(self, sheet: LiteSheet, scene: LiteScene) -> LiteOutcome:
        ritual = part(sheet.rituals, self.ritual)
        trial = trial_of(ritual, sheet, scene, self.penalty)
        done = tried(sheet, scene, trial, self.dice, f"performs {ritual.name}", checked=ritual.id)
        # The ritual's own penalty is not the player's modifier.
        outcome = LiteOutcome(sheet, *done.lines, flags=flags_for(self.dice, self.penalty, scene))
        if done.result["success"] or not ritual.mishap:
            return outcome
        return outcome.telling(to_gm(sentence(f"Mishap: {ritual.mishap}"), mishap=ritual.mishap))


class Forget(LiteAction):
    """Take away a power or a ritual."""

    key = "forget"
    label = "Take away"
    gm_only = True

    known: Annotated[
        str, OneOf("power or ritual", lambda subject: _powers(subject) | _rituals(subject))
    ]

    def apply(self, sheet: LiteSheet, scene: LiteScene) -> LiteOutcome:
        return LiteOutcome(
            sheet.but(
                powers=without_part(sheet.powers, self.known),
                rituals=without_part(sheet.rituals, self.known),
            ),
            to_owner(
                f"{sheet.name} loses {part((*sheet.powers, *sheet.rituals), self.known).name}."
            ),
        )
