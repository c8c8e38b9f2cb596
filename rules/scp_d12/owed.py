"""The rolls that harm leaves a character owing."""

from typing import Annotated, Literal

from pydantic import Field

from rules.fields import OneOf
from rules.form_marks import Shortlist
from rules.outcomes import to_owner, to_table
from rules.phrases import counted
from rules.problems import Refusal
from rules.results import Result
from rules.scp_d12.fields import RealDie, ScpAction, ScpSubject
from rules.scp_d12.figures import Figures
from rules.scp_d12.harm import pass_out
from rules.scp_d12.house_rules import ScpScene
from rules.scp_d12.sheet import Panic, ScpOutcome, ScpSheet
from rules.scp_d12.tables import TARGET
from rules.scp_d12.throws import Throw, ThrowResult, stat_check
from rules.scp_d12.timers import minute_after_rounds

OWED_STATS = {"stay_conscious": ["willpower"], "breakdown": ["willpower", "composure"]}
OWED_ROLLS = {"stay_conscious": "Stay conscious", "breakdown": "Breakdown"}
OWED = OWED_ROLLS | {"trauma": "Trauma"}


def _owed(subject: ScpSubject) -> dict[str, str]:
    return {due: OWED[due] for due in subject.sheet.due}


def _owed_rolls(subject: ScpSubject) -> dict[str, str]:
    return {due: label for due, label in _owed(subject).items() if due in OWED_ROLLS}


def _require_owed(sheet: ScpSheet, due: str) -> None:
    if due not in sheet.due:
        raise Refusal("not_due", f"{sheet.name} does not owe that ({OWED[due].lower()}).")


class PanicResult(Result):
    length: int
    unit: Literal["rounds", "minutes"]


class ResolveResult(ThrowResult, total=False):
    """A breakdown brings `panic`, and failing to stay conscious brings `down`."""

    panic: PanicResult
    down: bool


class Resolve(ScpAction):
    """Make a roll that is owed."""

    key = "resolve"
    label = "Make an owed roll"
    result = ResolveResult

    due: Annotated[str, OneOf("owed roll", OWED_ROLLS), Shortlist(_owed_rolls)] = Field(
        title="The roll"
    )
    dice: RealDie = None

    def apply(self, sheet: ScpSheet, scene: ScpScene) -> ScpOutcome:
        marked, thrown = stat_check(sheet, scene, OWED_STATS[self.due], self.dice)
        _require_owed(sheet, self.due)
        sheet = marked.relieved_of(self.due)
        if self.due == "breakdown":
            return _break_down(sheet, scene, thrown)
        text = f"{sheet.name} fights to stay conscious: {thrown}."
        outcome = thrown.outcome(sheet, to_table(text, **thrown.result()))
        return outcome if thrown.success else outcome.then(pass_out)


def _break_down(sheet: ScpSheet, scene: ScpScene, thrown: Throw) -> ScpOutcome:
    figures = Figures(sheet, scene.house)
    willpower, composure = figures.stat("willpower").value, figures.stat("composure").value
    steadiness = willpower + (composure if scene.house.panic == "grouped" else -composure)
    length = max(1, TARGET - steadiness)
    if thrown.success:
        ends_at = minute_after_rounds(length, sheet, scene)
        panic = Panic(length=length, unit="rounds", ends_at=ends_at, rounds_left=length)
        after = f"Panicked for {counted(length, 'round')}."
    else:
        panic = Panic(length=length, unit="minutes", ends_at=scene.minute + length)
        after = f"Panicked for {counted(length, 'minute')}, and a trauma is owed."
        sheet = sheet.owing("trauma").but(sanity_locked=scene.encounter_open)
    return thrown.outcome(
        sheet.but(panic=panic),
        to_owner(f"{sheet.name} breaks down: {thrown}.", **thrown.result()),
        to_owner(after, panic={"length": length, "unit": panic.unit}),
    )


class Waive(ScpAction):
    """Let a character off a roll or a trauma that they owe."""

    key = "waive"
    label = "Waive"
    gm_only = True

    due: Annotated[str, OneOf("debt", OWED), Shortlist(_owed)] = Field(title="What they owe")

    def apply(self, sheet: ScpSheet, scene: ScpScene) -> ScpOutcome:
        _require_owed(sheet, self.due)
        text = f"The GM lets {sheet.name} off what was owed ({OWED[self.due].lower()})."
        return ScpOutcome(sheet.relieved_of(self.due), to_owner(text))
