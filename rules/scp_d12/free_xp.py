"""The XP that ends a session: awarded, placed among what was used, or lost."""

from typing import Annotated

from pydantic import Field

from rules.fields import Xp
from rules.outcomes import to_owner
from rules.phrases import listed
from rules.problems import Invalid, Refusal
from rules.results import Result
from rules.scp_d12.fields import ScpAction, Skill, Stat
from rules.scp_d12.house_rules import ScpScene
from rules.scp_d12.sheet import ScpOutcome, ScpSheet
from rules.values import added


def award(sheet: ScpSheet, amount: int) -> ScpOutcome:
    return ScpOutcome(
        sheet.but(free_xp=sheet.free_xp + amount),
        to_owner(f"{sheet.name} is awarded {amount} free XP.", amount=amount),
    )


def begin_session(sheet: ScpSheet) -> ScpOutcome:
    outcome = ScpOutcome(sheet.but(free_xp=0, used={}))
    if not sheet.free_xp:
        return outcome
    text = f"{sheet.name} forfeits {sheet.free_xp} unplaced free XP."
    return outcome.telling(to_owner(text, amount=sheet.free_xp))


def spread(sheet: ScpSheet) -> ScpOutcome:
    """An equal share to everything used, with the odd points to the smallest pools."""
    if not sheet.free_xp:
        raise Refusal("not_enough_xp", f"{sheet.name} has no free XP to place.")
    if not sheet.used:
        raise Refusal("not_used", f"{sheet.name} used nothing; the GM can mark something as used.")
    each, spare = divmod(sheet.free_xp, len(sheet.used))
    smallest_first = sorted(sheet.used, key=lambda key: (sheet.pool(key), key))
    return _place(sheet, {key: each + (at < spare) for at, key in enumerate(smallest_first)})


def _place(sheet: ScpSheet, amounts: dict[str, int]) -> ScpOutcome:
    amounts = added({}, amounts)
    if unused := [sheet.label(key) for key in amounts if key not in sheet.used]:
        detail = f"Free XP goes only to what was used in the session, and not to {listed(unused)}."
        raise Refusal("not_used", detail)
    if (total := sum(amounts.values())) > sheet.free_xp:
        raise Refusal("not_enough_xp", f"That places {total} XP; you have {sheet.free_xp} free.")
    where = listed(f"{sheet.label(key)} +{amount}" for key, amount in amounts.items())
    return ScpOutcome(
        sheet.with_xp(amounts).but(free_xp=sheet.free_xp - total),
        to_owner(f"{sheet.name} places {total} free XP: {where}.", placed=amounts),
    )


class PlacedResult(Result):
    placed: dict[str, int]


class Allocate(ScpAction):
    """Put free XP into what the character used in the last session."""

    key = "allocate"
    label = "Place free XP"
    result = PlacedResult

    stats: dict[Stat, Xp] = {}
    skills: dict[Skill, Xp] = {}

    def apply(self, sheet: ScpSheet, scene: ScpScene) -> ScpOutcome:
        amounts = self.skills | self.stats
        if not any(amounts.values()):
            raise Invalid.field(None, "Put at least 1 XP into a stat or a skill.")
        return _place(sheet, amounts)


class Spread(ScpAction):
    """Share all the free XP evenly among what the character used."""

    key = "spread"
    label = "Spread free XP evenly"
    result = PlacedResult

    def apply(self, sheet: ScpSheet, scene: ScpScene) -> ScpOutcome:
        return spread(sheet)


class Mark(ScpAction):
    """Count stats or skills as used, so that free XP can go to them."""

    key = "mark"
    label = "Mark as used"
    gm_only = True

    stats: Annotated[list[Stat], Field(max_length=100)] = []
    skills: Annotated[list[Skill], Field(max_length=100)] = []

    def apply(self, sheet: ScpSheet, scene: ScpScene) -> ScpOutcome:
        keys = list(dict.fromkeys(self.skills + self.stats))
        if not keys:
            raise Invalid.field(None, "Choose at least one stat or skill.")
        text = f"{sheet.name} counts as having used {listed(map(sheet.label, keys))}."
        return ScpOutcome(sheet.marking(*keys), to_owner(text))
