"""An attack is a roll of the weapon's skill. The GM confirms the damage of one that lands."""

from typing import Annotated

from pydantic import Field, Tag

from rules.actions import GmOnly
from rules.amounts import NUMBER_OR_DICE, Amount, draw
from rules.fields import OneOf, Points
from rules.form_marks import Shortlist
from rules.inputs import Input
from rules.outcomes import in_plain_sight, to_gm
from rules.problems import Refusal
from rules.scp_d12.fields import ScpAction, ScpSubject, Skill
from rules.scp_d12.harm import hurt
from rules.scp_d12.house_rules import ScpScene
from rules.scp_d12.rolls import RollResult, SkillDice, TagPool, pools_for
from rules.scp_d12.sheet import Hit, KeptAttack, ScpOutcome, ScpSheet, Weapon
from rules.sheets import part, with_part, without_part
from rules.targets import (
    CARRIED_OR_DESCRIBED,
    DESCRIBED,
    Target,
    as_seen,
    require_reach,
)

MOST_ATTACKS_KEPT = 5


class DescribedWeapon(Input):
    skill: Skill
    damage: Amount = Field(description=NUMBER_OR_DICE)
    lethal: bool = Field(False, description="Lethal damage also costs sanity.")


def weapon_summary(weapon: Weapon | DescribedWeapon, skill: str) -> str:
    return f"{skill}, {weapon.damage} {'lethal ' if weapon.lethal else ''}damage"


def kept_attacks(sheet: ScpSheet) -> dict[str, str]:
    """What each does, newest first."""
    return {
        kept.id: weapon_summary(kept.weapon, sheet.label(kept.weapon.skill))
        for kept in reversed(sheet.attacks)
    }


def _keeping(sheet: ScpSheet, described: DescribedWeapon, scene: ScpScene) -> ScpSheet:
    weapon = Weapon(**dict(described))
    if sheet.kind != "npc" or any(kept.weapon == weapon for kept in sheet.attacks):
        return sheet
    attacks = (*sheet.attacks, KeptAttack(id=scene.dice.new_id(), weapon=weapon))
    return sheet.but(attacks=attacks[-MOST_ATTACKS_KEPT:])


def _weapons(subject: ScpSubject) -> dict[str, str]:
    carried = {item.id: item.name for item in subject.sheet.gear if item.weapon}
    return kept_attacks(subject.sheet) | carried


def _pools(subject: ScpSubject) -> dict[str, str]:
    sheet = subject.sheet
    if subject.scene.by_gm:
        # A GM may describe an attack with any skill.
        return pools_for(sheet, sheet.skill_labels())
    return pools_for(sheet, (item.weapon.skill for item in sheet.gear if item.weapon))


WeaponToHand = Annotated[str, OneOf("weapon carried", _weapons), Tag("[carried]")]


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
        WeaponToHand | Annotated[DescribedWeapon, GmOnly, DESCRIBED], CARRIED_OR_DESCRIBED
    ]
    pool: Annotated[TagPool, Shortlist(_pools)] = None

    def odds(self, sheet: ScpSheet, scene: ScpScene) -> dict[str, float]:
        return {"hit": self.chance(sheet, scene, self._weapon(sheet)[1].skill)}

    def apply(self, sheet: ScpSheet, scene: ScpScene) -> ScpOutcome:
        target: ScpSheet = scene.cast.sheet(self.target)
        name, weapon = self._weapon(sheet)
        if isinstance(self.weapon, DescribedWeapon):
            sheet = _keeping(sheet, self.weapon, scene)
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
        to_hand = {item.id: (item.name, item.weapon) for item in sheet.gear if item.weapon}
        to_hand |= {
            kept.id: (sheet.label(kept.weapon.skill), kept.weapon) for kept in sheet.attacks
        }
        name, weapon = to_hand[self.weapon]
        if weapon.skill not in sheet.skill_labels():
            raise Refusal("not_learned", f"{sheet.name} has not learned the skill for {name}.")
        return name, weapon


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
