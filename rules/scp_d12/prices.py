"""What a rank costs."""

from dataclasses import dataclass
from typing import Literal

from rules.scp_d12.tables import NATURAL_CAP, ORDINARY
from rules.working import Term, Worked, total_of

StatPrices = Literal["doubling", "powers_of_three"]


def undiscounted_skill_price(rank: int) -> int:
    return 1 << rank


def skill_price(rank: int, *discounts: Term) -> Worked:
    return total_of(
        (undiscounted_skill_price(rank), "full price"),
        *((-amount, stat) for amount, stat in discounts),
        at_least=rank,
    )


@dataclass(frozen=True)
class Prices:
    """Under a campaign's house rules. Each price is that of going from a rank to the next."""

    stat_prices: StatPrices
    skill_cap: int

    def stat(self, rank: int) -> int:
        return int(3**rank if self.stat_prices == "powers_of_three" else 3 << (rank - 1))

    def restoring(self, rank: int) -> Worked:
        full = self.stat(rank)
        return Worked(-(-full // 2), ((full, f"for rank {rank + 1}"),), ("halved and rounded up",))

    @property
    def stat_table(self) -> dict[int, int]:
        return {rank: self.stat(rank) for rank in range(1, NATURAL_CAP)}

    @property
    def restoring_table(self) -> dict[int, int]:
        return {rank: self.restoring(rank).value for rank in range(1, NATURAL_CAP)}

    @property
    def skill_table(self) -> dict[int, tuple[int, int]]:
        """The full price, and the price with ordinary stats in all three slots."""
        slots = [(ORDINARY, "stat")] * 3
        return {
            rank: (undiscounted_skill_price(rank), skill_price(rank, *slots).value)
            for rank in range(1, self.skill_cap)
        }
