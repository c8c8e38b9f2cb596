"""The three steps: the attacker's skill, a d20 against the damage DC, the target's toughness."""

from typing import Annotated, Literal, NotRequired

from pydantic import Field

from rules.actions import GmOnly
from rules.cthulhu_lite.checks import Penalty
from rules.cthulhu_lite.harm import Shock, die, shake, wound
from rules.cthulhu_lite.sheet import LiteOutcome, LiteScene, LiteSheet, Weapon
from rules.cthulhu_lite.skills import LiteAction
from rules.cthulhu_lite.tables import SIDES
from rules.cthulhu_lite.throws import Trial, flags_for
from rules.cthulhu_lite.weapons import OfferedWeapon, WeaponSpec, on_offer
from rules.dice import check_faces
from rules.fields import Faces
from rules.outcomes import in_plain_sight, to_gm, to_table
from rules.phrases import counted
from rules.problems import Forbidden, Invalid
from rules.results import Result
from rules.targets import CARRIED_OR_DESCRIBED, DESCRIBED, Target, as_seen, require_reach

Ending = Literal["miss", "wounded", "survived", "killed"]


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
        OfferedWeapon | Annotated[WeaponSpec, GmOnly, DESCRIBED], CARRIED_OR_DESCRIBED
    ]
    penalty: Penalty = 0
    dice: Faces | None = Field(
        None,
        title="Real dice",
        description="Your attack die and, if it hits, your damage die. Blank rolls for you.",
    )
    sanity: Shock = None

    def odds(self, sheet: LiteSheet, scene: LiteScene) -> dict[str, float]:
        weapon = self._weapon(sheet, scene)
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
        weapon, typed = self._weapon(sheet, scene), self.dice or []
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
        dealt: int | None = harm.result.get("amount")
        deed = _deed(sheet.name, target, result, dealt)
        if sheet.kind == "npc":
            lines = [in_plain_sight(f"{deed}.", outcome=result), to_gm(f"{working}.", dice=faces)]
        else:
            lines = [to_table(f"{deed}: {working}.", dice=faces, outcome=result)]
        if target.hidden and dealt:
            secret.append(to_gm(f"That is {counted(dealt, 'wound')} to {target.name}."))
        return LiteOutcome(
            sheet,
            *lines,
            *secret,
            flags=flags_for(typed, self.penalty, scene),
            others={self.target: harm} if harm.lines else {},
        )

    def _harm(
        self, target: LiteSheet, scene: LiteScene, weapon: Weapon, result: Ending
    ) -> LiteOutcome:
        if result == "killed":
            return die(target)
        if result == "wounded" or (result == "survived" and scene.house.survivor_wounded):
            return wound(target, scene, weapon.wounds, self.sanity or 0)
        if result == "survived" and self.sanity:
            return shake(target, scene, self.sanity)
        return LiteOutcome(target)

    def _weapon(self, sheet: LiteSheet, scene: LiteScene) -> Weapon:
        if isinstance(self.weapon, WeaponSpec):
            return self.weapon.as_weapon()
        return on_offer(sheet, scene)[self.weapon].weapon


def _deed(attacker: str, target: LiteSheet, ending: Ending, dealt: int | None) -> str:
    """The table sees the wounds that anyone takes, unless they are hidden."""
    victim = as_seen(target)
    if ending == "miss":
        return f"{attacker} misses {victim}"
    if target.hidden:
        verb = {"wounded": "wounds", "survived": "all but kills", "killed": "kills"}[ending]
        return f"{attacker} {verb} {victim}"
    wounds = counted(dealt, "wound") if dealt else "no wounds"
    if ending == "wounded":
        return f"{attacker} hits {victim} for {wounds}"
    if ending == "killed":
        return f"{attacker} kills {victim} {f'with {wounds}' if dealt else 'outright'}"
    return f"{victim} survives a killing blow from {attacker}, and takes {wounds}"
