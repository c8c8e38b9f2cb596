"""What a failed breakdown leaves behind."""

from typing import Annotated

from pydantic import Field

from rules.fields import OneOf, Reason, Xp
from rules.outcomes import to_owner
from rules.phrases import listed, sentence
from rules.problems import Refusal
from rules.scp_d12.fields import ScpAction
from rules.scp_d12.figures import Figures
from rules.scp_d12.house_rules import ScpScene
from rules.scp_d12.sheet import Quirk, ScpOutcome, ScpSheet
from rules.scp_d12.tables import MAX_QUIRKS, STATS
from rules.values import added

USUAL_QUIRK_PRICE = 12

_MENTAL_SCARS = {stat: label for stat, label in STATS.items() if stat != "toughness"}
Losses = dict[
    Annotated[str, OneOf("stat that a trauma can lower", _MENTAL_SCARS)],
    Annotated[int, Field(ge=0, le=12)],
]


def scar(
    sheet: ScpSheet, scene: ScpScene, quirk: str, losses: dict[str, int], price: int
) -> ScpOutcome:
    if len(sheet.quirks) >= MAX_QUIRKS:
        raise Refusal("too_many", f"A sheet holds at most {MAX_QUIRKS} quirks.")
    lasting = Figures(sheet, scene.house).lasting
    cut = added({}, {stat: min(points, lasting[stat] - 1) for stat, points in losses.items()})
    gained = Quirk(id=scene.dice.new_id(), text=quirk, price=price)
    cost = listed(f"{points} {stat}" for stat, points in cut.items())
    text = f"{sheet.name} suffers a trauma{f', losing {cost}' if cost else ''}: {quirk}"
    return ScpOutcome(
        sheet.relieved_of("trauma").but(
            lost=added(sheet.lost, cut), quirks=(*sheet.quirks, gained)
        ),
        to_owner(sentence(text), quirk=gained.id, losses=cut),
    )


class Trauma(ScpAction):
    """A quirk, and stat points lost until therapy restores them."""

    key = "trauma"
    label = "Trauma"
    gm_only = True

    quirk: Reason
    losses: Losses = Field({}, title="Points lost")
    price: Xp = Field(USUAL_QUIRK_PRICE, title="XP to remove the quirk")

    def apply(self, sheet: ScpSheet, scene: ScpScene) -> ScpOutcome:
        return scar(sheet, scene, self.quirk, self.losses, self.price)
