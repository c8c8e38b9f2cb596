"""Throwing the dice for any roll: typed or rolled, and loaded by secrets."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from rules.dice import Dice, check_faces
from rules.outcomes import Flag, Line, to_gm
from rules.phrases import counted, listed, signed, term
from rules.problems import Invalid
from rules.results import Result
from rules.scp_d12.figures import Figures
from rules.scp_d12.house_rules import ScpScene
from rules.scp_d12.odds import HIGHEST, SIDES, Pool, succeeds
from rules.scp_d12.sheet import ScpOutcome, ScpSheet


def counts_for_xp(scene: ScpScene) -> bool:
    """Whether a roll made now earns XP and marks what it used."""
    return scene.live and (scene.at_gms_word or scene.house.earning_rolls == "all")


class ThrowResult(Result, total=False):
    """Only the GM gets `true_dice` or `secret_success`, when a secret bears on the roll."""

    dice: list[int]
    modifier: int
    total: int
    success: bool
    true_dice: list[int]
    secret_success: bool


@dataclass(frozen=True)
class Throw:
    faces: list[int]
    value: int
    modifier: int
    success: bool
    flags: tuple[Flag, ...]
    for_gm: tuple[Line, ...]

    @property
    def total(self) -> int:
        return sum(self.faces) + self.value + self.modifier

    def result(self) -> dict[str, Any]:
        return {
            "dice": self.faces,
            "modifier": self.modifier,
            "total": self.total,
            "success": self.success,
        }

    def __str__(self) -> str:
        dice = f"{sum(self.faces)} on {'2d6' if len(self.faces) == 2 else 'the d12'}"
        typed = " (typed in)" if "typed_dice" in self.flags else ""
        modifier = f" {term(self.modifier)} modifier" if self.modifier else ""
        verdict = "a success" if self.success else "a failure"
        return f"{dice}{typed} {term(self.value)}{modifier} = {self.total}, {verdict}"

    def outcome(self, sheet: ScpSheet, *lines: Line) -> ScpOutcome:
        return ScpOutcome(sheet, *lines, *self.for_gm, flags=self.flags)


def throw(
    scene: ScpScene,
    pool: Pool,
    value: int,
    modifier: int,
    typed: Sequence[int] | None,
    secrets: dict[str, int],
) -> Throw:
    bonus, shift = value + modifier, sum(secrets.values())
    cause = listed(f"{name} {signed(amount)}" for name, amount in secrets.items())

    def wins(faces: Sequence[int], bonus: int) -> bool:
        return succeeds(sum(faces), pool, bonus, scene.house.double_one_fails)

    if typed is None:
        true_faces = [scene.dice.roll(sides) for sides in SIDES[pool]]
        faces = _loaded(true_faces, shift, scene.dice)
        rolled = listed(map(str, true_faces))
        aside = to_gm(f"The dice really showed {rolled} ({cause}).", true_dice=true_faces)
    else:
        faces = _typed_faces(typed, pool)
        really = wins(faces, bonus + shift)
        verdict = "succeeds" if really else "fails"
        aside = to_gm(
            f"With {cause}, the total is {sum(faces) + bonus + shift}: it secretly {verdict}.",
            secret_success=really,
        )
    flags: dict[Flag, bool] = {
        "typed_dice": typed is not None,
        "modifier": bool(modifier) and not scene.at_gms_word,
        "practice": not counts_for_xp(scene),
    }
    return Throw(
        faces,
        value,
        modifier,
        wins(faces, bonus),
        tuple(flag for flag, raised in flags.items() if raised),
        (aside,) if secrets else (),
    )


def stat_check(
    sheet: ScpSheet,
    scene: ScpScene,
    stats: Sequence[str],
    typed: Sequence[int] | None,
    modifier: int = 0,
) -> tuple[ScpSheet, Throw]:
    """A d12 plus two stats, or twice one; and the sheet with those stats marked."""
    value = Figures(sheet, scene.house).check_value(stats)
    thrown = throw(scene, "d12", value, modifier, typed, secrets_on(sheet, stats))
    return (sheet.marking(*stats) if counts_for_xp(scene) else sheet), thrown


def secrets_on(sheet: ScpSheet, stats: Collection[str], skill: str = "") -> dict[str, int]:
    """The secret amounts on a roll, by the name of the effect that they come from."""
    amounts: dict[str, int] = {}
    for effect in sheet.all_effects():
        if effect.on and (secret := effect.secret):
            through_stats = sum(secret.stats.get(stat, 0) for stat in set(stats))
            if amount := secret.all + secret.skills.get(skill, 0) + through_stats:
                amounts[effect.name] = amounts.get(effect.name, 0) + amount
    return amounts


def _typed_faces(typed: Sequence[int], pool: Pool) -> list[int]:
    sides = SIDES[pool]
    if len(typed) != len(sides):
        wanted = counted(len(sides), "face")
        raise Invalid.field("dice", f"A {pool} roll takes {wanted}, not {len(typed)}.")
    check_faces(typed, sides[0])
    return list(typed)


def _loaded(faces: list[int], shift: int, dice: Dice) -> list[int]:
    lowest, shown = len(faces), sum(faces)
    if not shift or shown in (lowest, HIGHEST):
        return faces
    moved = min(HIGHEST, max(lowest, shown + shift))
    if len(faces) == 1:
        return [moved]
    # Any pair with that sum, evenly, so that the faces have no tell.
    least, most = max(1, moved - 6), min(6, moved - 1)
    first = least + dice.roll(most - least + 1) - 1
    return [first, moved - first]
