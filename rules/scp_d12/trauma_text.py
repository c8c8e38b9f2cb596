"""A trauma as one row of a table: `Tremor: Hands shake. (−1 agility, 12 XP)`."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from rules.pasted_lines import BETWEEN_COLUMNS, squeezed
from rules.scp_d12.tables import STATS

LONGEST_NAME = 80
LONGEST_MADE_UP_NAME = 40
MOST_DIGITS = 12

MINUS = r"(?<![0-9])[-−–] ?"


def _loss(stat: str) -> re.Pattern[str]:
    points_first = rf"(?:{MINUS}|\blos(?:es?|t) )([0-9]++) (?:to )?({stat})\b"
    return re.compile(rf"{points_first}|\b({stat}):? ?{MINUS}([0-9]++)", re.IGNORECASE)


LOSS = _loss("|".join(STATS))
# Among costs, any word is meant as a stat, and a wrong one is left for validation to name.
LISTED_LOSS = _loss(r"(?!xp\b)[^\W\d_]{2,20}+")
PRICE = re.compile(r"(?<![\w,])(?<![-−–])([0-9]++(?:,[0-9]{3})*+) ?XP\b", re.IGNORECASE)
BETWEEN_COSTS = re.compile(r"(?:[ ,;.·]|and\b)*+")
NAMED = re.compile(
    rf"(?:“(?P<quoted>.{{1,{LONGEST_NAME}}}?)”|(?P<bare>.{{1,{LONGEST_NAME}}}?))"
    rf"(?:: |{BETWEEN_COLUMNS})(?P<quirk>.+)"
)


def read(text: str) -> dict[str, Any]:
    prose, costs = _parted(squeezed(text))
    named = NAMED.fullmatch(prose)
    name = (named["quoted"] or named["bare"]) if named else _first_words(prose)
    quirk = named["quirk"] if named else prose
    losses: Counter[str] = Counter()
    # Costs that end in a price are complete, whatever the quirk may mention.
    price = PRICE.search(costs)
    found = LISTED_LOSS.findall(costs) + ([] if price else LOSS.findall(prose))
    for points, stat, stat_first, points_last in found:
        losses[(stat or stat_first).lower()] += _number(points or points_last)
    fields = {"name": name, "quirk": quirk, "losses": dict(losses)}
    price = price or PRICE.search(prose)
    return fields | {"price": _number(price[1])} if price else fields


def written(name: str, quirk: str, losses: Mapping[str, int], price: int) -> str:
    costs = (f"−{points} {stat}, " for stat, points in sorted(losses.items()) if points)
    is_plain = not re.search("[:·“]", name)
    return f"{name if is_plain else f'“{name}”'}: {quirk} ({''.join(costs)}{price} XP)"


def _parted(text: str) -> tuple[str, str]:
    """The prose, and the brackets or columns after it that hold nothing but costs."""
    prose, _, bracketed = text.removesuffix(".").rpartition(" (")
    if prose and bracketed.endswith(")") and _is_costs(bracketed[:-1]):
        return prose, bracketed[:-1]
    columns = text.split(BETWEEN_COLUMNS)
    kept = len(columns)
    while kept > 1 and _is_costs(columns[kept - 1]):
        kept -= 1
    return BETWEEN_COLUMNS.join(columns[:kept]), ", ".join(columns[kept:])


def _is_costs(text: str) -> bool:
    rest = PRICE.sub("", LISTED_LOSS.sub("", text))
    return rest != text and bool(BETWEEN_COSTS.fullmatch(rest))


def _first_words(prose: str) -> str:
    if len(prose) <= LONGEST_MADE_UP_NAME:
        return prose.rstrip(".")
    start = prose[:LONGEST_MADE_UP_NAME]
    return (start.rpartition(" ")[0] or start) + "…"


def _number(digits: str) -> int:
    """Python will not read thousands of digits, and a dozen are already too many."""
    return int(digits.replace(",", "").lstrip("0")[:MOST_DIGITS] or 0)
