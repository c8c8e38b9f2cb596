"""Buying ranks, and the GM's corrections to a pool."""

from typing import Self

from pydantic import Field, model_validator

from rules.fields import MAX_XP, Reason, complaint
from rules.outcomes import to_owner
from rules.phrases import sentence, signed
from rules.problems import Refusal
from rules.results import Result
from rules.scp_d12.fields import ScpAction, Skill, Stat
from rules.scp_d12.figures import Figures
from rules.scp_d12.house_rules import ScpScene
from rules.scp_d12.sheet import ScpOutcome, ScpSheet
from rules.scp_d12.tables import NATURAL_CAP


class OnOnePool(ScpAction):
    stat: Stat | None = None
    skill: Skill | None = None

    @model_validator(mode="after")
    def _names_one_pool(self) -> Self:
        if (self.stat is None) == (self.skill is None):
            raise complaint("Name one stat or one skill.")
        return self

    @property
    def pool(self) -> str:
        return self.stat or self.skill or ""


class BuyResult(Result):
    price: int
    rank: int


class Buy(OnOnePool):
    """Buy the next rank of a stat or a skill, from its own XP."""

    key = "buy"
    label = "Buy a rank"
    result = BuyResult

    def apply(self, sheet: ScpSheet, scene: ScpScene) -> ScpOutcome:
        figures, name = Figures(sheet, scene.house), sheet.label(self.pool)
        if self.stat:
            rank, cap, price = sheet.stats[self.stat], NATURAL_CAP, figures.stat_price(self.stat)
            raised = sheet.but(stats=sheet.stats | {self.stat: rank + 1})
        else:
            worked = figures.skill_price(self.pool)
            rank, cap = sheet.rank(self.pool), scene.house.skill_cap
            price = worked.value if worked else None
            raised = sheet.but(skills=sheet.skills | {self.pool: rank + 1})
        if price is None:
            raise Refusal("cap_reached", f"{name} is {rank}, and XP can raise it only to {cap}.")
        if (held := sheet.pool(self.pool)) < price:
            raise Refusal("not_enough_xp", f"{name} {rank + 1} costs {price} XP; you have {held}.")
        return ScpOutcome(
            raised.with_xp({self.pool: -price}),
            to_owner(
                f"{sheet.name} buys {name} {rank + 1} for {price} XP.", price=price, rank=rank + 1
            ),
        )


class XpResult(Result):
    amount: int


class AdjustXp(OnOnePool):
    """Add XP to one stat or one skill, or take some away. The player reads the reason."""

    key = "adjust_xp"
    label = "Adjust XP"
    gm_only = True
    result = XpResult

    amount: int = Field(
        ge=-MAX_XP, le=MAX_XP, title="XP to add", description="A minus takes it away."
    )
    reason: Reason

    def apply(self, sheet: ScpSheet, scene: ScpScene) -> ScpOutcome:
        name, held = sheet.label(self.pool), sheet.pool(self.pool)
        if held + self.amount < 0:
            detail = f"{name} holds {held} XP, so {-self.amount} cannot be taken from it."
            raise Refusal("not_enough_xp", detail)
        text = f"{sheet.name} gets {signed(self.amount)} XP in {name}: {self.reason}"
        return ScpOutcome(
            sheet.with_xp({self.pool: self.amount}), to_owner(sentence(text), amount=self.amount)
        )
