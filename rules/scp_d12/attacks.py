"""An attack is a roll of the weapon's skill. The GM confirms the damage of one that lands."""

from typing import Annotated

from pydantic import Field

from rules.actions import GmOnly
from rules.amounts import NUMBER_OR_DICE, Amount, draw
from rules.fields import OneOf, Points
from rules.inputs import Input
from rules.outcomes import in_plain_sight, to_gm
from rules.problems import Refusal
from rules.scp_d12.fields import ScpAction, ScpSubject, Skill
from rules.scp_d12.harm import hurt
from rules.scp_d12.house_rules import ScpScene
from rules.scp_d12.rolls import RollResult, SkillDice
from rules.scp_d12.sheet import Hit, ScpOutcome, ScpSheet, Weapon
from rules.sheets import part, with_part, without_part
from rules.targets import (
    CARRIED_OR_DESCRIBED,
    DESCRIBED,
    CarriedWeapon,
    Target,
    as_seen,
    require_reach,
)


class DescribedWeapon(Input):
    skill: Skill
    damage: Amount = Field(description=NUMBER_OR_DICE)
    lethal: bool = Field(False, description="Lethal damage also costs sanity.")


def weapon_summary(weapon: Weapon | DescribedWeapon, skill: str) -> str:
    return f"{skill}, {weapon.damage} {'lethal ' if weapon.lethal else ''}damage"


class AttackResult(RollResult, total=False):
    """Only the GM gets `hit`, the id to confirm, and its `amount` of damage."""

    hit: str
    amount: int


class Attack(ScpAction, SkillDice):
    """Roll the weapon's skill against a target. The GM confirms the damage."""

    key = "attack"
    label = "Attack"
    result = AttackResult

    target: Target
    weapon: Annotated[
        CarriedWeapon | Annotated[DescribedWeapon, GmOnly, DESCRIBED], CARRIED_OR_DESCRIBED
    ]

    def odds(self, sheet: ScpSheet, scene: ScpScene) -> dict[str, float]:
        return {"hit": self.chance(sheet, scene, self._weapon(sheet)[1].skill)}

    def apply(self, sheet: ScpSheet, scene: ScpScene) -> ScpOutcome:
        target: ScpSheet = scene.cast.sheet(self.target)
        name, weapon = self._weapon(sheet)
        deed = f"attacks {as_seen(target)} with {name}"
        outcome = self.rolled(sheet, scene, weapon.skill, deed)
        require_reach(sheet, target, scene)
        landed = outcome.result["success"]
        if sheet.kind == "npc":
            seen = f"{sheet.name} {'hits' if landed else 'misses'} {as_seen(target)}."
            outcome = outcome.telling(in_plain_sight(seen, success=landed))
        if not landed:
            return outcome
        amount, how = draw(weapon.damage, scene.dice)
        hit = Hit(
            id=scene.dice.new_id(),
            target=self.target,
            target_name=target.name,
            amount=amount,
            lethal=weapon.lethal,
        )
        line = to_gm(
            f"{amount} damage{how} waits for you to confirm it.", hit=hit.id, amount=amount
        )
        return outcome.then(lambda s: ScpOutcome(s.but(hits=with_part(s.hits, hit, "hits")), line))

    def _weapon(self, sheet: ScpSheet) -> tuple[str, Weapon | DescribedWeapon]:
        if isinstance(self.weapon, DescribedWeapon):
            return sheet.label(self.weapon.skill), self.weapon
        item = part(sheet.gear, self.weapon)
        if item.weapon is None or item.weapon.skill not in sheet.skill_labels():
            raise Refusal("not_learned", f"{sheet.name} has not learned the skill for {item.name}.")
        return item.name, item.weapon


def _hits(subject: ScpSubject) -> dict[str, str]:
    return {hit.id: f"{hit.amount} to {hit.target_name}" for hit in subject.sheet.hits}


class ConfirmHit(ScpAction):
    """Deal the damage of an attack that landed: as rolled, or another amount."""

    key = "confirm_hit"
    label = "Confirm the damage"
    gm_only = True
    statuses = ("active", "dead", "retired")

    hit: Annotated[str, OneOf("hit", _hits)]
    amount: Points | None = Field(None, description="Blank deals what was rolled, and 0 nothing.")

    def apply(self, sheet: ScpSheet, scene: ScpScene) -> ScpOutcome:
        hit = part(sheet.hits, self.hit)
        amount = hit.amount if self.amount is None else self.amount
        sheet = sheet.but(hits=without_part(sheet.hits, hit.id))
        if not amount or hit.target not in scene.cast.names():
            return ScpOutcome(sheet, to_gm(f"The hit on {hit.target_name} does no damage."))
        return ScpOutcome(
            sheet,
            to_gm(f"The hit on {hit.target_name} is confirmed, for {amount} damage."),
            others={hit.target: hurt(scene.cast.sheet(hit.target), scene, amount, hit.lethal)},
        )
