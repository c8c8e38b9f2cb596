"""The three steps: the attacker's skill, a d20 against the damage DC, the target's toughness."""

from typing import Annotated, Literal, NotRequired

from pydantic import Field

from rules.actions import GmOnly
from rules.cthulhu_lite.checks import Penalty
from rules.cthulhu_lite.harm import Shock, die, shake, wound
from rules.cthulhu_lite.sheet import LiteItem, LiteOutcome, LiteScene, LiteSheet, Weapon
from rules.cthulhu_lite.skills import LiteAction, Skill
from rules.cthulhu_lite.tables import SIDES
from rules.cthulhu_lite.throws import Trial, flags_for
from rules.dice import check_faces
from rules.fields import Faces, Remark
from rules.gear import Gift, take
from rules.inputs import Input
from rules.outcomes import Line, in_plain_sight, to_gm, to_table
from rules.phrases import counted, titled
from rules.problems import Forbidden, Invalid
from rules.results import Result
from rules.sheets import part
from rules.targets import (
    CARRIED_OR_DESCRIBED,
    DESCRIBED,
    CarriedWeapon,
    Target,
    as_seen,
    require_reach,
)

Ending = Literal["miss", "wounded", "survived", "killed"]

TOLD: dict[Ending, str] = {
    "miss": "misses",
    "wounded": "wounds",
    "survived": "all but kills",
    "killed": "kills",
}


class WeaponSpec(Input):
    skill: Skill
    damage_dc: int = Field(
        ge=1, le=SIDES + 1, title="Damage DC", description="A d20 below this is a killing blow."
    )
    wounds: int = Field(ge=0, le=100, description="What any other hit deals.")


def weapon_summary(weapon: Weapon | WeaponSpec, skill: str) -> str:
    return f"{skill}, DC {weapon.damage_dc}, {counted(weapon.wounds, 'wound')}"


class LiteWeaponListing(WeaponSpec, Gift):
    kind = "weapon"
    plural = "Weapons"

    description: Remark = ""

    def summary(self) -> str:
        return weapon_summary(self, titled(self.skill))

    def mentions(self) -> set[str]:
        return {self.skill}

    def given_to(self, sheet: LiteSheet, scene: LiteScene) -> LiteOutcome:
        weapon = Weapon(skill=self.skill, damage_dc=self.damage_dc, wounds=self.wounds)
        item = LiteItem(id=scene.dice.new_id(), name=self.name, description=self.description)
        return take(sheet, item.but(weapon=weapon))


def initiative(sheet: LiteSheet, scene: LiteScene) -> int:
    return scene.dice.roll(SIDES) + sheet.stats["dexterity"]


class LiteAttackResult(Result):
    """Only the GM's `dice` include the target's toughness die."""

    outcome: Ending
    dice: NotRequired[list[int]]


class LiteAttack(LiteAction):
    """Check the weapon's skill, then roll against its damage DC. A killing blow tests toughness."""

    key = "attack"
    label = "Attack"
    result = LiteAttackResult

    target: Target
    weapon: Annotated[
        CarriedWeapon | Annotated[WeaponSpec, GmOnly, DESCRIBED], CARRIED_OR_DESCRIBED
    ]
    penalty: Penalty = 0
    dice: Faces | None = Field(
        None,
        title="Real dice",
        description="Your attack die and, if it hits, your damage die. Blank rolls for you.",
    )
    sanity: Shock = None

    def odds(self, sheet: LiteSheet, scene: LiteScene) -> dict[str, float]:
        weapon = self._weapon(sheet)
        hit = Trial.of(sheet, scene, weapon.skill, self.penalty).chance
        if not scene.by_gm:
            return {"hit": hit}
        target: LiteSheet = scene.cast.sheet(self.target)
        blow = hit * (weapon.damage_dc - 1) / SIDES
        endured = blow * Trial.of(target, scene, "toughness").chance
        odds = {
            "miss": 1 - hit,
            "wounded": hit - blow,
            "survived": endured,
            "killed": blow - endured,
        }
        if target.wounds + weapon.wounds >= target.stats["constitution"]:
            for fatal in ("wounded", "survived")[: 1 + scene.house.survivor_wounded]:
                odds["killed"], odds[fatal] = odds["killed"] + odds[fatal], 0
        return odds

    def apply(self, sheet: LiteSheet, scene: LiteScene) -> LiteOutcome:
        target: LiteSheet = scene.cast.sheet(self.target)
        weapon, typed = self._weapon(sheet), self.dice or []
        if len(typed) > 2 and not scene.by_gm:
            raise Forbidden("Type only your own two dice. The target's is the GM's to roll.")
        check_faces(typed, SIDES)

        aim = Trial.of(sheet, scene, weapon.skill, self.penalty).roll(scene, typed[:1])
        faces, working, secret = [*aim.faces], f"{aim.trial.label} {aim}", []
        result: Ending = "miss"
        if aim.success:
            if len(typed) == 1:
                raise Invalid.field("dice", "That hits, so type the damage die after it.")
            faces.append(typed[1] if typed else scene.dice.roll(SIDES))
            working += f"; then {faces[1]} against DC {weapon.damage_dc}"
            result = "wounded"
        if aim.success and faces[1] < weapon.damage_dc:
            endure = Trial.of(target, scene, "toughness").roll(scene, typed[2:3])
            secret = [to_gm(f"{target.name}'s toughness: {endure}.", dice=faces + endure.faces)]
            result = "survived" if endure.success else "killed"
        if len(typed) > (steps := len(faces) + len(secret)):
            raise Invalid.field("dice", f"That attack ends after {counted(steps, 'face')}.")
        require_reach(sheet, target, scene)

        harm = self._harm(target, scene, weapon, result)
        result = "killed" if harm.sheet.status == "dead" else result
        deed = f"{sheet.name} {TOLD[result]} {as_seen(target)}"
        lines: list[Line] = [to_table(f"{deed}: {working}.", dice=faces, outcome=result), *secret]
        if sheet.kind == "npc":
            lines.append(in_plain_sight(f"{deed}.", outcome=result))
        return LiteOutcome(
            sheet,
            *lines,
            flags=flags_for(typed, self.penalty, scene),
            others={self.target: harm} if harm.lines else {},
        )

    def _harm(
        self, target: LiteSheet, scene: LiteScene, weapon: Weapon | WeaponSpec, result: Ending
    ) -> LiteOutcome:
        if result == "killed":
            return die(target)
        if result == "wounded" or (result == "survived" and scene.house.survivor_wounded):
            return wound(target, scene, weapon.wounds, self.sanity or 0)
        if result == "survived" and self.sanity:
            return shake(target, scene, self.sanity)
        return LiteOutcome(target)

    def _weapon(self, sheet: LiteSheet) -> Weapon | WeaponSpec:
        if isinstance(self.weapon, WeaponSpec):
            return self.weapon
        [carried] = filter(None, [part(sheet.gear, self.weapon).weapon])
        return carried
