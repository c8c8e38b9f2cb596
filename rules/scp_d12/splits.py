"""Sharing a roll's XP among the stats of its skill."""

import itertools
import math
from collections import Counter

from rules.scp_d12.figures import Figures
from rules.scp_d12.sheet import OpenSplit, Split
from rules.scp_d12.tables import Formula
from rules.values import added


def share(xp: int, formula: Formula, figures: Figures) -> OpenSplit:
    """Every legal way to share `xp`, the default first."""
    each, spare = divmod(xp, len(formula))
    slots = Counter(formula)
    dealt = added({}, slots, each)

    def need(stat: str) -> tuple[int, float]:
        """Sorts first the smallest pool, then the least missing for the next rank."""
        pool = figures.sheet.pool(stat) + dealt.get(stat, 0)
        price = figures.stat_price(stat)
        return pool, math.inf if price is None else price - pool

    choices: list[tuple[str, ...]] = [()]
    if len(slots) == len(formula):
        neediest = sorted(formula, key=need)
        wanted = [need(stat) for stat in neediest[:spare]]
        choices = [
            stats
            for stats in itertools.combinations(neediest, spare)
            if [need(stat) for stat in stats] == wanted
        ]
    elif spare:
        [(doubled, _)] = slots.most_common(1)
        dealt = added(dealt, {doubled: 1})
        if spare == 2:
            choices = [(stat,) for stat in sorted(slots, key=need)]

    legal: tuple[Split, ...] = tuple(added(dealt, Counter(stats)) for stats in choices)
    return OpenSplit(chosen=legal[0], legal=legal)
