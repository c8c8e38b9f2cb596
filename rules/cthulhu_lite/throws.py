"""Rolling under a target, and the exact odds that follow from the same judgement."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rules.cthulhu_lite.sheet import LiteScene, LiteSheet
from rules.cthulhu_lite.skills import skills_in
from rules.cthulhu_lite.tables import SIDES, STATS, TRAINED_TARGET
from rules.dice import check_faces
from rules.outcomes import Flag
from rules.phrases import counted, listed, term
from rules.problems import Invalid
from rules.working import Worked, total_of


def passes(face: int, penalty: int, target: int) -> bool:
    return face != SIDES and face + penalty < target


def chance(target: int, penalty: int = 0, times: int = 1) -> float:
    return (sum(passes(face, penalty, target) for face in range(1, SIDES + 1)) / SIDES) ** times


def skill_target(sheet: LiteSheet, skill: str, stat: str) -> Worked:
    if skill in sheet.trained:
        return total_of((TRAINED_TARGET, "for training"))
    return total_of((sheet.stats[stat], f"{stat}, being untrained"))


def flags_for(typed: object, penalty: int, scene: LiteScene) -> tuple[Flag, ...]:
    raised: dict[Flag, object] = {
        "typed_dice": typed,
        "modifier": penalty and not scene.at_gms_word,
    }
    return tuple(flag for flag, why in raised.items() if why)


@dataclass(frozen=True)
class Trial:
    """A check before it is rolled."""

    label: str
    target: int
    penalty: int = 0
    times: int = 1

    @classmethod
    def of(
        cls, sheet: LiteSheet, scene: LiteScene, key: str, penalty: int = 0, times: int = 1
    ) -> "Trial":
        """`key` is a stat or a skill; the two never share a name."""
        if key in STATS:
            return cls(STATS[key], sheet.stats[key], penalty, times)
        label, stat = skills_in(scene.library)[key]
        return cls(label, skill_target(sheet, key, stat).value, penalty, times)

    @property
    def chance(self) -> float:
        return chance(self.target, self.penalty, self.times)

    def roll(self, scene: LiteScene, typed: Sequence[int] | None) -> "Tried":
        if typed and len(typed) != self.times:
            wanted = counted(self.times, "face")
            raise Invalid.field("dice", f"That takes {wanted} of a d20, not {len(typed)}.")
        faces = list(typed or (scene.dice.roll(SIDES) for _ in range(self.times)))
        check_faces(faces, SIDES)
        return Tried(self, faces, typed=bool(typed))


@dataclass(frozen=True)
class Tried:
    trial: Trial
    faces: list[int]
    typed: bool

    @property
    def success(self) -> bool:
        return all(passes(face, self.trial.penalty, self.trial.target) for face in self.faces)

    def result(self) -> dict[str, Any]:
        return {"dice": self.faces, "target": self.trial.target, "success": self.success}

    def __str__(self) -> str:
        penalty = f" {term(self.trial.penalty)} penalty" if self.trial.penalty else ""
        faces = listed(map(str, self.faces)) + (" (typed in)" if self.typed else "")
        verdict = "a pass" if self.success else "a failure"
        return f"{faces}{penalty}, needing below {self.trial.target}, {verdict}"
