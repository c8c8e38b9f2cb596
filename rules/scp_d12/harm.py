"""Damage to body and mind, and the GM's healing of it."""

from typing import Annotated

from pydantic import Field

from rules.actions import GmOnly
from rules.amounts import NUMBER_OR_DICE, Amount, AmountOrNone, draw
from rules.fields import Points
from rules.outcomes import in_plain_sight, to_owner
from rules.problems import Invalid, Refusal
from rules.results import Result
from rules.scp_d12.fields import ScpAction
from rules.scp_d12.figures import Figures
from rules.scp_d12.gauges import change_of_look, settle, with_hp
from rules.scp_d12.house_rules import ScpScene
from rules.scp_d12.recovery import regained_line
from rules.scp_d12.sheet import ScpOutcome, ScpSheet
from rules.values import added


class Aftermath(Result, total=False):
    """What may follow from damage."""

    hp: int
    toughness_lost: int
    sanity_lost: int
    down: bool
    dead: bool


def wound(sheet: ScpSheet, scene: ScpScene, amount: int) -> ScpOutcome:
    """Take HP first; whatever goes past 0 is lost toughness, and may kill."""
    if not amount or sheet.status == "dead":
        return ScpOutcome(sheet)
    left = max(0, sheet.hp.current - amount)
    overflow = max(0, amount - sheet.hp.current)
    sheet = sheet.but(
        wounded=True, hp=sheet.hp.but(current=left), lost=added(sheet.lost, {"toughness": overflow})
    )
    if scene.live:
        sheet = sheet.marking("toughness", "willpower")
    figures = Figures(sheet, scene.house)
    if overflow and figures.raw_stat("toughness").value <= 0:
        return ScpOutcome(
            sheet.but(status="dead"), in_plain_sight(f"{sheet.name} dies.", dead=True)
        )
    lost = f", and {overflow} toughness is lost" if overflow else ""
    state = to_owner(
        f"HP is {left} of {figures.max_hp().value}{lost}.", hp=left, toughness_lost=overflow
    )
    outcome = ScpOutcome(sheet, state)
    return outcome if left else outcome.then(at_zero_hp)


def at_zero_hp(sheet: ScpSheet) -> ScpOutcome:
    if "unconscious" in sheet.conditions or "stay_conscious" in sheet.due:
        return ScpOutcome(sheet)
    if sheet.drops_at_zero:
        return pass_out(sheet)
    return ScpOutcome(
        sheet.owing("stay_conscious"), to_owner("A Willpower roll is owed, to stay conscious.")
    )


def pass_out(sheet: ScpSheet) -> ScpOutcome:
    return ScpOutcome(
        sheet.relieved_of("stay_conscious").but(conditions=sheet.conditions | {"unconscious": 0}),
        in_plain_sight(f"{sheet.name} passes out.", down=True),
    )


def hurt(
    sheet: ScpSheet,
    scene: ScpScene,
    amount: int | str,
    lethal: bool = False,
    shock: int | None = None,
) -> ScpOutcome:
    """Damage, and the sanity that it costs if it is lethal or the GM says so."""
    damage, how = draw(amount, scene.dice)
    if shock is None:
        by_rule = {"half": -(-damage // 2), "full": damage, "none": 0}
        shock = by_rule[scene.house.lethal_sanity] if lethal else 0
    text = f"{sheet.name} takes {damage} {'lethal ' if lethal else ''}damage{how}."
    # Whoever deals damage knows how much, so this much is told of an NPC too.
    return (
        ScpOutcome(sheet, in_plain_sight(text, amount=damage, lethal=lethal))
        .then(lambda sheet: wound(sheet, scene, damage))
        .then(lambda sheet: shake(sheet, scene, shock) if shock else ScpOutcome(sheet))
    )


def shake(sheet: ScpSheet, scene: ScpScene, amount: int | str) -> ScpOutcome:
    if sheet.mindless or sheet.status == "dead":
        return ScpOutcome(sheet)
    loss, how = draw(amount, scene.dice)
    left = max(0, sheet.sanity.current - loss)
    sheet = sheet.but(sanity=sheet.sanity.but(current=left))
    line = to_owner(f"{sheet.name} loses {loss} sanity{how}, leaving {left}.", sanity_lost=loss)
    if left or not loss or sheet.panic or "breakdown" in sheet.due:
        return ScpOutcome(sheet, line)
    return ScpOutcome(sheet.owing("breakdown"), line, to_owner("A breakdown roll is owed."))


class DamageResult(Aftermath):
    """`hp` is what is left."""

    amount: int
    lethal: bool


class Damage(ScpAction):
    """Lose HP. Past 0, each point is lost toughness."""

    key = "damage"
    label = "Damage"
    result = DamageResult

    amount: Amount = Field(description=NUMBER_OR_DICE)
    lethal: bool = Field(False, description="Lethal damage also costs sanity.")
    sanity: Annotated[Points | None, GmOnly] = Field(
        None, title="Sanity cost", description="Blank follows the house rule."
    )

    def apply(self, sheet: ScpSheet, scene: ScpScene) -> ScpOutcome:
        return hurt(sheet, scene, self.amount, self.lethal, self.sanity)


class SanityDamageResult(Result):
    sanity_lost: int


class SanityDamage(ScpAction):
    """Lose sanity. Reaching 0 owes a breakdown roll."""

    key = "sanity_damage"
    label = "Lose sanity"
    result = SanityDamageResult

    amount: Amount = Field(description=NUMBER_OR_DICE)

    def apply(self, sheet: ScpSheet, scene: ScpScene) -> ScpOutcome:
        if sheet.mindless:
            raise Refusal("mindless", f"{sheet.name} is mindless, and has no sanity to lose.")
        return shake(sheet, scene, self.amount)


class HealResult(Result, total=False):
    """What was regained. The table sees only that the character looks better."""

    hp: int
    sanity: int


class Heal(ScpAction):
    """Give back HP or sanity, up to the maximum. Lost stat points stay lost."""

    key = "heal"
    label = "Heal"
    gm_only = True
    result = HealResult

    hp: AmountOrNone = Field(0, title="HP", description=NUMBER_OR_DICE)
    sanity: AmountOrNone = 0

    def apply(self, sheet: ScpSheet, scene: ScpScene) -> ScpOutcome:
        if not self.hp and not self.sanity:
            raise Invalid.field(None, "Give an amount of HP or of sanity.")
        if self.sanity and sheet.sanity_locked:
            detail = f"{sheet.name} broke down, so sanity cannot rise until the encounter ends."
            raise Refusal("sanity_locked", detail)
        figures = Figures(sheet, scene.house)
        hp = min(draw(self.hp, scene.dice).number, figures.max_hp().value - sheet.hp.current)
        sanity = min(
            draw(self.sanity, scene.dice).number, figures.max_sanity().value - sheet.sanity.current
        )
        healed = with_hp(sheet, sheet.hp.but(current=sheet.hp.current + hp)).but(
            sanity=sheet.sanity.but(current=sheet.sanity.current + sanity)
        )
        nothing = to_owner(f"{sheet.name} has nothing to heal.", hp=0, sanity=0)
        told = regained_line(sheet, hp, sanity) or [nothing]
        return ScpOutcome(healed, *told, *change_of_look(sheet, settle(healed, scene)))
