"""Judging a throw, and the exact odds that follow from the same judgement."""

import itertools
from functools import cache
from typing import Literal, NamedTuple

from rules.scp_d12.tables import TARGET

Pool = Literal["d12", "2d6"]

SIDES: dict[Pool, tuple[int, ...]] = {"d12": (12,), "2d6": (6, 6)}
HIGHEST = 12


class Odds(NamedTuple):
    chance: float
    xp_per_roll: float


def succeeds(shown: int, pool: Pool, bonus: int, double_one_fails: bool) -> bool:
    if shown == HIGHEST:
        return True
    if shown == len(SIDES[pool]) and (pool == "d12" or double_one_fails):
        return False
    return shown + bonus >= TARGET


def margin(shown: int, bonus: int) -> int:
    return max(0, shown + bonus - TARGET)


@cache
def odds(pool: Pool, bonus: int, double_one_fails: bool) -> Odds:
    throws = [sum(faces) for faces in itertools.product(*(range(1, n + 1) for n in SIDES[pool]))]
    wins = [shown for shown in throws if succeeds(shown, pool, bonus, double_one_fails)]
    return Odds(len(wins) / len(throws), sum(margin(shown, bonus) for shown in wins) / len(throws))


def likelier_pool(bonus: int, double_one_fails: bool) -> Pool:
    d12, two_d6 = (odds(pool, bonus, double_one_fails).chance for pool in SIDES)
    return "2d6" if two_d6 >= d12 else "d12"


def check_chance(bonus: int) -> float:
    return odds("d12", bonus, True).chance
