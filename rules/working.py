"""Numbers that can say how they came about."""

from typing import NamedTuple

from rules.phrases import term

Term = tuple[int, str]


class Worked(NamedTuple):
    """A value, with the terms and limits of the very calculation that gave it."""

    value: int
    terms: tuple[Term, ...]
    limits: tuple[str, ...] = ()

    def explain(self, label: str) -> str:
        """For example: Strength 10 = 8 natural + 4 armour, held at the equipment limit."""
        (first, source), *rest = self.terms
        summed = " ".join([f"{first} {source}", *(f"{term(n)} {name}" for n, name in rest)])
        return ", ".join([f"{label} {self.value} = {summed}", *self.limits])


def total_of(*terms: Term, at_least: int | None = None) -> Worked:
    total = sum(amount for amount, _ in terms)
    if at_least is not None and total < at_least:
        return Worked(at_least, terms, (f"raised to the minimum of {at_least}",))
    return Worked(total, terms)
