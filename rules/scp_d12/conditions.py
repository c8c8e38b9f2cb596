from typing import Annotated

from pydantic import Field

from rules.fields import Minutes, OneOf, Points
from rules.outcomes import to_owner
from rules.problems import Invalid
from rules.scp_d12.fields import ScpAction
from rules.scp_d12.gauges import STOPS_HEALING, change_of_look
from rules.scp_d12.house_rules import ScpScene
from rules.scp_d12.sheet import Panic, ScpOutcome, ScpSheet

CONDITIONS = {
    "bleeding": "Bleeding",
    "poisoned": "Poisoned",
    "unconscious": "Unconscious",
    "panicked": "Panicked",
    "hospital": "In hospital",
    "therapy": "In therapy",
}


def conditions_of(sheet: ScpSheet) -> list[str]:
    held = {*sheet.conditions, *(["panicked"] if sheet.panic else [])}
    return [name for name in CONDITIONS if name in held]


class Condition(ScpAction):
    """Set or clear a condition. Bleeding and poison stop HP recovering; hospital ends both."""

    key = "condition"
    label = "Condition"
    gm_only = True

    name: Annotated[str, OneOf("condition", CONDITIONS)] = Field(title="Condition")
    on: bool = True
    damage: Points = Field(0, title="Damage each round", description="For bleeding and poison.")
    minutes: Minutes = Field(1, title="Minutes of panic")

    def apply(self, sheet: ScpSheet, scene: ScpScene) -> ScpOutcome:
        if self.damage and self.name not in STOPS_HEALING:
            raise Invalid.field("damage", "Only bleeding and poison do damage each round.")
        changed = self._set(sheet, scene) if self.on else self._clear(sheet)
        state = f"{'now' if self.on else 'no longer'} {CONDITIONS[self.name].lower()}"
        harm = f", for {self.damage} damage a round" if self.on and self.damage else ""
        return ScpOutcome(
            changed, to_owner(f"{sheet.name} is {state}{harm}."), *change_of_look(sheet, changed)
        )

    def _set(self, sheet: ScpSheet, scene: ScpScene) -> ScpSheet:
        if self.name == "panicked":
            ends_at = scene.minute + self.minutes
            return sheet.but(panic=Panic(length=self.minutes, unit="minutes", ends_at=ends_at))
        if self.name == "hospital":
            sheet = sheet.without(*STOPS_HEALING)
        if self.name == "unconscious":
            sheet = sheet.relieved_of("stay_conscious")
        return sheet.but(conditions=sheet.conditions | {self.name: self.damage})

    def _clear(self, sheet: ScpSheet) -> ScpSheet:
        return sheet.but(panic=None) if self.name == "panicked" else sheet.without(self.name)
