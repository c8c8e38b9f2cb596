"""Every number that is derived from a sheet, each with its working."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from rules.scp_d12.house_rules import HouseRules
from rules.scp_d12.odds import check_chance
from rules.scp_d12.prices import skill_price
from rules.scp_d12.sheet import Effect, ScpSheet
from rules.scp_d12.tables import EQUIPMENT_CAP, NATURAL_CAP, STATS, SUPERNATURAL_CAP
from rules.working import Term, Worked, total_of


def _boosted(
    base: Term, boosts: Iterable[tuple[int, Effect]], mundane_cap: int, lost: Term
) -> Worked:
    """The shape that stats and skills share: gear up to one ceiling, magic up to another."""
    terms = [base]
    mundane = magic = penalty = 0
    for amount, effect in boosts:
        terms.append((amount, effect.name))
        if amount < 0:
            penalty -= amount
        elif effect.supernatural:
            magic += amount
        else:
            mundane += amount
    equipped = min(max(mundane_cap, base[0]), base[0] + mundane)
    blessed = min(SUPERNATURAL_CAP, equipped + magic)
    limits = []
    if equipped < base[0] + mundane:
        limits.append(f"held at the equipment limit of {equipped}")
    if blessed < equipped + magic:
        limits.append(f"held at the supernatural limit of {SUPERNATURAL_CAP}")
    if lost[0]:
        terms.append((-lost[0], lost[1]))
    return Worked(blessed - penalty - lost[0], tuple(terms), tuple(limits))


class Figures:
    def __init__(self, sheet: ScpSheet, house: HouseRules) -> None:
        self.sheet = sheet
        self.house = house
        self._effects = [effect for effect in sheet.all_effects() if effect.on]

    def raw_stat(self, stat: str, effects: Sequence[Effect] | None = None) -> Worked:
        effects = self._effects if effects is None else effects
        return _boosted(
            (self.sheet.stats[stat], "natural"),
            ((effect.stats[stat], effect) for effect in effects if stat in effect.stats),
            EQUIPMENT_CAP,
            (self.sheet.lost.get(stat, 0), "lost"),
        )

    def stat(self, stat: str, effects: Sequence[Effect] | None = None) -> Worked:
        raw = self.raw_stat(stat, effects)
        return raw if raw.value >= 1 else Worked(1, raw.terms, (*raw.limits, "never below 1"))

    @cached_property
    def lasting(self) -> dict[str, int]:
        permanent = [effect for effect in self._effects if effect.permanent]
        return {stat: self.stat(stat, permanent).value for stat in STATS}

    def skill(self, skill: str) -> Worked:
        return _boosted(
            (self.sheet.rank(skill), "rank"),
            ((effect.skills[skill], effect) for effect in self._effects if skill in effect.skills),
            self.house.skill_cap,
            (self.sheet.lost.get("toughness", 0), "lost toughness"),
        )

    def check_value(self, stats: Sequence[str]) -> int:
        """Two stats, or twice one."""
        return self.stat(stats[0]).value + self.stat(stats[-1]).value

    def chance_of_check(self, stats: Sequence[str], modifier: int = 0) -> float:
        return check_chance(self.check_value(stats) + modifier)

    def stat_price(self, stat: str) -> int | None:
        natural = self.sheet.stats[stat]
        return self.house.prices.stat(natural) if natural < NATURAL_CAP else None

    def skill_price(self, skill: str) -> Worked | None:
        rank = self.sheet.rank(skill)
        if rank >= self.house.skill_cap:
            return None
        slots = self.sheet.formula(skill)
        return skill_price(rank, *((self.lasting[stat], stat) for stat in slots))

    def max_hp(self) -> Worked:
        if self.sheet.fixed_max_hp is not None:
            return total_of((self.sheet.fixed_max_hp, "set by the GM"))
        return self._maximum("toughness", "willpower")

    def max_sanity(self) -> Worked:
        if self.sheet.mindless:
            return total_of((0, "for the mindless"))
        return self._maximum("willpower", "composure")

    def hp_per_hour(self) -> Worked:
        return self._rate("toughness", "willpower")

    def sanity_per_hour(self) -> Worked:
        return self._rate("willpower", "composure")

    def _maximum(self, first: str, second: str) -> Worked:
        doubled = self.stat(first).value
        return total_of((2 * doubled, f"twice {first}"), (self.stat(second).value, second))

    def _rate(self, first: str, second: str) -> Worked:
        one, other = self.stat(first).value, self.stat(second).value
        if self.house.recovery == "averaged":
            terms = ((one, first), (other, second))
            return Worked((one + other) // 2, terms, ("halved and rounded down",))
        return total_of((one, first), (other // 2, f"half {second}, rounded down"))
