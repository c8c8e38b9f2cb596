"""Skill rolls and stat checks."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any

from pydantic import Field

from rules.concealment import Concealable, conceal
from rules.fields import Faces, Xp
from rules.inputs import Input
from rules.outcomes import to_owner, to_table
from rules.phrases import listed
from rules.problems import Refusal
from rules.results import Result
from rules.scp_d12.fields import Modifier, RealDie, ScpAction, Skill, Stat
from rules.scp_d12.figures import Figures
from rules.scp_d12.house_rules import ScpScene
from rules.scp_d12.odds import HIGHEST, SIDES, Pool, likelier_pool, margin, odds
from rules.scp_d12.sheet import ScpOutcome, ScpSheet, Split
from rules.scp_d12.splits import share
from rules.scp_d12.tables import STATS, TARGET
from rules.scp_d12.throws import ThrowResult, counts_for_xp, secrets_on, stat_check, throw
from rules.values import added


def spelled(split: Split) -> str:
    return listed(f"{label} +{split[stat]}" for stat, label in STATS.items() if stat in split)


def named(stats: Sequence[str]) -> str:
    return " + ".join(STATS[stat] for stat in dict.fromkeys(stats))


def drama(result: Mapping[str, Any]) -> int:
    """The dice at their very best or worst, and the further from the target the better."""
    if "total" not in result or sum(faces := result["dice"]) not in (len(faces), HIGHEST):
        return 0
    return 1 + abs(int(result["total"]) - TARGET)


class RollResult(ThrowResult, total=False):
    """Empty for the player of a blind roll. `splits` are the legal ways to share the XP."""

    skill: str
    xp: int
    split: Split
    splits: list[Split]


TagPool = Annotated[
    Pool | None,
    Field(title="Dice", description="A tag skill may use 2d6. Blank takes the likelier."),
]


def pools_for(sheet: ScpSheet, skills: Iterable[str | None]) -> dict[str, str]:
    """The dice to choose between. There is no choice unless one of the skills is tagged."""
    return {} if set(sheet.tags.values()).isdisjoint(skills) else {pool: pool for pool in SIDES}


class SkillDice(Input):
    """How a skill is rolled, whether for its own sake, in an attack, or at the GM's call."""

    modifier: Modifier = 0
    pool: TagPool = None
    dice: Faces | None = Field(
        default=None,
        title="Real dice",
        description="What your d12 shows, or both faces of 2d6. Blank rolls for you.",
    )

    def chance(self, sheet: ScpSheet, scene: ScpScene, skill: str) -> float:
        bonus = Figures(sheet, scene.house).skill(skill).value + self.modifier
        pool = self._pool(bonus, scene, tagged=skill in sheet.tags.values())
        return odds(pool, bonus, scene.house.double_one_fails).chance

    def rolled(self, sheet: ScpSheet, scene: ScpScene, skill: str, deed: str = "") -> ScpOutcome:
        figures = Figures(sheet, scene.house)
        name, formula, value = sheet.label(skill), sheet.formula(skill), figures.skill(skill).value
        tagged = skill in sheet.tags.values()
        pool = self._pool(value + self.modifier, scene, tagged=tagged)
        secrets = secrets_on(sheet, formula, skill)
        thrown = throw(scene, pool, value, self.modifier, self.dice, secrets)
        if pool == "2d6" and not tagged:
            raise Refusal("not_tagged", f"{name} is not a tag skill, so it rolls one d12.")

        earns = counts_for_xp(scene)
        xp = margin(sum(thrown.faces), value + self.modifier) if earns and thrown.success else 0
        shared = share(xp, formula, figures)
        if earns:
            sheet = sheet.marking(skill, *formula)
        if xp:
            sheet = sheet.with_xp({skill: xp, **shared.chosen}).but(open_split=shared)
        text = f"{sheet.name} {deed or f'rolls {name}'}: {thrown}."
        is_news = xp and sheet.kind != "npc"
        return thrown.outcome(
            sheet,
            to_table(text, skill=skill, xp=xp, **thrown.result()),
            to_owner(
                f"XP: {name} +{xp}; {spelled(shared.chosen)}." if is_news else "",
                split=shared.chosen,
                splits=list(shared.legal),
            ),
        )

    def _pool(self, bonus: int, scene: ScpScene, *, tagged: bool) -> Pool:
        if self.pool:
            return self.pool
        if self.dice:
            return "d12" if len(self.dice) == 1 else "2d6"
        return likelier_pool(bonus, scene.house.double_one_fails) if tagged else "d12"


class Roll(ScpAction, Concealable, SkillDice):
    """Roll a skill. A total of 12 succeeds, and each point above that is XP."""

    key = "roll"
    label = "Roll a skill"
    result = RollResult

    skill: Skill

    def odds(self, sheet: ScpSheet, scene: ScpScene) -> dict[str, float]:
        return {"success": self.chance(sheet, scene, self.skill)}

    def apply(self, sheet: ScpSheet, scene: ScpScene) -> ScpOutcome:
        outcome = self.rolled(sheet, scene, self.skill)
        return conceal(outcome, sheet, sheet.label(self.skill), self.secrecy, by_gm=scene.by_gm)


class ResplitResult(Result):
    split: Split


class Resplit(ScpAction):
    """Share the last roll's XP among its stats in another legal way."""

    key = "resplit"
    label = "Share XP differently"
    amends = True
    result = ResplitResult

    split: dict[Stat, Xp]

    def apply(self, sheet: ScpSheet, scene: ScpScene) -> ScpOutcome:
        last, wanted = sheet.open_split, added({}, self.split)
        if last is None:
            raise Refusal("stale", "There is no roll whose XP can still be shared differently.")
        if wanted not in last.legal:
            ways = "; or ".join(map(spelled, last.legal))
            raise Refusal("illegal_split", f"That roll's XP can go to: {ways}.")
        moved = sheet.with_xp(added(wanted, last.chosen, -1))
        return ScpOutcome(
            moved.but(open_split=last.but(chosen=wanted)),
            to_owner(f"{sheet.name} takes that roll's XP as {spelled(wanted)}.", split=wanted),
        )


class CheckResult(ThrowResult, total=False):
    """Empty for the player of a blind check."""

    stats: list[str]


def checked(
    sheet: ScpSheet, scene: ScpScene, stats: Sequence[str], dice: list[int] | None, modifier: int
) -> ScpOutcome:
    sheet, thrown = stat_check(sheet, scene, stats, dice, modifier)
    text = f"{sheet.name} checks {named(stats)}: {thrown}."
    return thrown.outcome(sheet, to_table(text, stats=list(stats), **thrown.result()))


class Check(ScpAction, Concealable):
    """Roll a d12 plus two stats, or twice one. It earns no XP."""

    key = "check"
    label = "Stat check"
    result = CheckResult

    stats: list[Stat] = Field(min_length=1, max_length=2)
    modifier: Modifier = 0
    dice: RealDie = None

    def odds(self, sheet: ScpSheet, scene: ScpScene) -> dict[str, float]:
        return {"success": Figures(sheet, scene.house).chance_of_check(self.stats, self.modifier)}

    def apply(self, sheet: ScpSheet, scene: ScpScene) -> ScpOutcome:
        outcome = checked(sheet, scene, self.stats, self.dice, self.modifier)
        return conceal(outcome, sheet, named(self.stats), self.secrecy, by_gm=scene.by_gm)
