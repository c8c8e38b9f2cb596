"""What a breakdown leaves behind, and the GM's carrot and stick for playing it."""

from typing import Annotated, Any, Literal

from pydantic import Field

from rules.actions import Setting
from rules.fields import MAX_XP, OneOf, Reason, Remark, Xp
from rules.gear import Gift
from rules.inputs import Input
from rules.library import TableRow
from rules.outcomes import to_owner
from rules.phrases import because, listed
from rules.problems import Refusal
from rules.results import Result
from rules.scp_d12 import trauma_text
from rules.scp_d12.fields import RealDie, ScpAction
from rules.scp_d12.figures import Figures
from rules.scp_d12.house_rules import HouseRules, ScpScene
from rules.scp_d12.sheet import Quirk, ScpOutcome, ScpSheet
from rules.scp_d12.spending import XpResult
from rules.scp_d12.tables import STATS, TARGET
from rules.scp_d12.throws import ThrowResult, stat_check
from rules.sheets import with_part
from rules.values import added

USUAL_QUIRK_PRICE = 12

_MENTAL_SCARS = {stat: label for stat, label in STATS.items() if stat != "toughness"}
Losses = dict[
    Annotated[str, OneOf("stat that a trauma can lower", _MENTAL_SCARS)],
    Annotated[int, Field(ge=0, le=12)],
]


def _in_points(losses: dict[str, int]) -> str:
    return listed(f"{points} {stat}" for stat, points in sorted(losses.items()) if points)


class TraumaResult(Result):
    """The new quirk's id, and the points that were really lost."""

    quirk: str
    losses: dict[str, int]


class Scar(Input):
    quirk: Reason
    losses: Losses = Field({}, title="Points lost")
    price: Xp = Field(USUAL_QUIRK_PRICE, title="XP to remove the quirk")

    def known_as(self) -> str | None:
        return None

    def given_to(self, sheet: ScpSheet, scene: ScpScene) -> ScpOutcome:
        lasting = Figures(sheet, scene.house).lasting
        cut = added({}, {stat: min(lost, lasting[stat] - 1) for stat, lost in self.losses.items()})
        quirk = Quirk(
            id=scene.dice.new_id(), text=self.quirk, price=self.price, name=self.known_as()
        )
        text = f"{sheet.name} suffers a trauma" + (f", “{quirk.name}”" if quirk.name else "")
        text += f", losing {_in_points(cut)}" if cut else ""
        return ScpOutcome(
            sheet.relieved_of("trauma").but(
                lost=added(sheet.lost, cut), quirks=with_part(sheet.quirks, quirk, "quirks")
            ),
            to_owner(because(text, self.quirk), quirk=quirk.id, losses=cut),
        )


class TraumaListing(Scar, TableRow, Gift):
    """A row of the trauma table."""

    kind = "trauma"
    plural = "Traumas"
    how_to_write = "Tremor: Hands shake whenever it goes quiet. (−1 agility, 12 XP)"

    @classmethod
    def fields_in(cls, text: str) -> dict[str, Any]:
        return trauma_text.read(text)

    def known_as(self) -> str | None:
        """A row that was pasted with no name goes by its quirk's first words."""
        return None if self.quirk.startswith(self.name.rstrip(" …")) else self.name

    def as_text(self) -> str:
        return trauma_text.written(self.name, self.quirk, self.losses, self.price)

    def summary(self) -> str:
        return (
            f"{self.quirk} Costs {_in_points(self.losses) or 'nothing'}; {self.price} XP to shed."
        )


class Trauma(ScpAction, Scar):
    """A quirk, and stat points lost until therapy restores them."""

    key = "trauma"
    label = "Write a trauma"
    gm_only = True
    result = TraumaResult

    def apply(self, sheet: ScpSheet, scene: ScpScene) -> ScpOutcome:
        return self.given_to(sheet, scene)


def _table(setting: Setting[HouseRules]) -> dict[str, str]:
    return setting.scene.library.names(TraumaListing)


class DrawTrauma(ScpAction):
    """Roll on the campaign's trauma table, or pick from it."""

    key = "draw_trauma"
    label = "Trauma"
    gm_only = True
    result = TraumaResult

    trauma: Annotated[str, OneOf("trauma", _table)] | None = Field(
        None, description="Blank rolls for one."
    )

    def apply(self, sheet: ScpSheet, scene: ScpScene) -> ScpOutcome:
        table = scene.library.of(TraumaListing)
        if not table:
            raise Refusal("empty_table", "The library has no traumas. Add some, or write one.")
        faces = [key for key, row in table.items() for _ in range(row.weight)]
        drawn = self.trauma or faces[scene.dice.roll(len(faces)) - 1]
        return table[drawn].given_to(sheet, scene)


class RewardPlay(ScpAction):
    """Award XP for playing a breakdown well."""

    key = "reward_play"
    label = "Reward role-play"
    gm_only = True
    result = XpResult

    stat: Literal["willpower", "composure"] = Field("willpower", title="Stat that earns it")
    amount: int = Field(ge=1, le=MAX_XP, title="XP")
    reason: Remark = ""

    def apply(self, sheet: ScpSheet, scene: ScpScene) -> ScpOutcome:
        text = f"{sheet.name} earns {self.amount} {self.stat} XP for playing it well"
        return ScpOutcome(
            sheet.with_xp({self.stat: self.amount}),
            to_owner(because(text, self.reason), amount=self.amount),
        )


class PenaltyResult(ThrowResult):
    """`lost` is XP, by stat."""

    lost: dict[str, int]


class PenaliseAbuse(ScpAction):
    """For abusing a breakdown: a Toughness roll, and on a failure, willpower and composure XP."""

    key = "penalise_abuse"
    label = "Abuse penalty"
    gm_only = True
    result = PenaltyResult

    dice: RealDie = None

    def odds(self, sheet: ScpSheet, scene: ScpScene) -> dict[str, float]:
        return {"success": Figures(sheet, scene.house).chance_of_check(["toughness"])}

    def apply(self, sheet: ScpSheet, scene: ScpScene) -> ScpOutcome:
        sheet, thrown = stat_check(sheet, scene, ["toughness"], self.dice)
        half, odd = divmod(0 if thrown.success else max(1, TARGET - thrown.total), 2)
        fuller, other = sorted(("willpower", "composure"), key=sheet.pool, reverse=True)
        shares = {fuller: half + odd, other: half}
        lost = added({}, {stat: min(share, sheet.pool(stat)) for stat, share in shares.items()})
        text = f"{sheet.name} rolls Toughness against the abuse penalty: {thrown}."
        return thrown.outcome(
            sheet.with_xp(lost, -1),
            to_owner(text, lost=lost, **thrown.result()),
            to_owner(f"XP lost: {_in_points(lost)}." if lost else ""),
        )
