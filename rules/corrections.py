"""Telling a player what the GM changed when correcting their sheet."""

from collections.abc import Mapping

from rules.outcomes import Outcome, SheetT, to_owner
from rules.problems import Refusal

KEEPS_THE_REST = "Only what you fill in changes, within the caps. It does not count as harm."


def corrected(
    sheet: SheetT, before: Mapping[str, object], after: Mapping[str, object]
) -> Outcome[SheetT]:
    """`before` and `after` give each fact of the sheet by its label."""
    changed = "; ".join(
        f"{label} {after.get(label, 'gone')}"
        + (f" (was {before[label]})" if label in before else "")
        for label in {**before, **after}
        if before.get(label) != after.get(label)
    )
    text = f"The GM corrects {sheet.name}: {changed or 'nothing changes'}."
    return Outcome(sheet, to_owner(text))


def within(label: str, value: int, most: int) -> int:
    if value > most:
        raise Refusal("cap_reached", f"{label} can be {most} at most, not {value}.")
    return value
