"""Hospital and therapy: buying back lost points, and shedding quirks."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.actions import GmOnly
from rules.fields import OneOf, Remark, Xp, complaint
from rules.outcomes import to_owner
from rules.phrases import because
from rules.problems import Refusal
from rules.results import Result
from rules.scp_d12.fields import ScpAction, ScpSubject, Stat
from rules.scp_d12.house_rules import HouseRules, ScpScene
from rules.scp_d12.sheet import ScpOutcome, ScpSheet
from rules.scp_d12.tables import STATS
from rules.sheets import part, without_part
from rules.values import added
from rules.working import Worked


def care_for(stat: str) -> str:
    return "hospital" if stat == "toughness" else "therapy"


def restoring_price(sheet: ScpSheet, stat: str, house: HouseRules) -> Worked:
    return house.prices.restoring(max(1, sheet.stats[stat] - sheet.lost[stat]))


def _quirks(subject: ScpSubject) -> dict[str, str]:
    return {quirk.id: quirk.text for quirk in subject.sheet.quirks}


class TreatmentResult(Result):
    price: int


class Treatment(ScpAction):
    result = TreatmentResult

    pay: dict[Stat, Xp] = Field({}, description="XP from any stats' pools, adding up to the price.")
    price: Annotated[Xp | None, GmOnly] = Field(None, title="Another price")
    reason: Annotated[Remark, GmOnly] = Field("", title="Reason for that price")

    @model_validator(mode="after")
    def _explains_its_price(self) -> Self:
        if self.price is not None and not self.reason:
            raise complaint("Give a reason for the other price.")
        return self

    def paid(
        self, sheet: ScpSheet, scene: ScpScene, care: str, usual_price: int, deed: str
    ) -> ScpOutcome:
        price = usual_price if self.price is None else self.price
        if scene.encounter_open:
            raise Refusal("in_encounter", "Treatment has to wait until the encounter ends.")
        if care not in sheet.conditions:
            raise Refusal("not_in_care", f"{sheet.name} must be in {care} for that; ask the GM.")
        if (offered := sum(self.pay.values())) != price:
            raise Refusal("wrong_payment", f"That costs {price} XP; you offered {offered}.")
        for stat, amount in self.pay.items():
            if amount > (held := sheet.pool(stat)):
                raise Refusal("not_enough_xp", f"{STATS[stat]} holds {held} XP, not {amount}.")
        text = because(f"{sheet.name} {deed} for {price} XP", self.reason)
        return ScpOutcome(sheet.with_xp(self.pay, -1), to_owner(text, price=price))


class Restore(Treatment):
    """Buy back one lost stat point: toughness in hospital, the rest in therapy."""

    key = "restore"
    label = "Restore a lost point"

    stat: Stat

    def apply(self, sheet: ScpSheet, scene: ScpScene) -> ScpOutcome:
        if self.stat not in sheet.lost:
            raise Refusal("nothing_lost", f"{sheet.name} has lost no {self.stat}.")
        return self.paid(
            sheet.but(lost=added(sheet.lost, {self.stat: -1})),
            scene,
            care_for(self.stat),
            restoring_price(sheet, self.stat, scene.house).value,
            f"restores a point of {self.stat}",
        )


class RemoveQuirk(Treatment):
    """Be rid of a quirk, in therapy."""

    key = "remove_quirk"
    label = "Remove a quirk"

    quirk: Annotated[str, OneOf("quirk", _quirks)]

    def apply(self, sheet: ScpSheet, scene: ScpScene) -> ScpOutcome:
        quirk = part(sheet.quirks, self.quirk)
        cured = sheet.but(quirks=without_part(sheet.quirks, quirk.id))
        return self.paid(
            cured, scene, "therapy", quirk.price, f"overcomes “{quirk.name or quirk.text}”"
        )
