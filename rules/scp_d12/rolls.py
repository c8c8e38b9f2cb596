"""Skill rolls and stat checks."""

from typing import Annotated

from pydantic import Field

from rules.fields import Faces, Xp
from rules.outcomes import to_owner, to_table
from rules.phrases import listed
from rules.problems import Refusal
from rules.scp_d12.fields import Modifier, ScpAction, Skill, Stat
from rules.scp_d12.figures import Figures
from rules.scp_d12.house_rules import ScpScene
from rules.scp_d12.odds import Pool, likelier_pool, margin
from rules.scp_d12.sheet import ScpOutcome, ScpSheet, Split
from rules.scp_d12.splits import share
from rules.scp_d12.tables import STATS
from rules.scp_d12.throws import counts_for_xp, secrets_on, stat_check, throw
from rules.values import added

RealDie = Annotated[
    Faces | None,
    Field(title="Real dice", description="What your d12 shows. Blank rolls it for you."),
]


def spelled(split: Split) -> str:
    return listed(f"{label} +{split[stat]}" for stat, label in STATS.items() if stat in split)


class Roll(ScpAction):
    """Roll a skill. A total of 12 succeeds, and each point above that is XP."""

    key = "roll"
    label = "Roll a skill"

    skill: Skill
    modifier: Modifier = 0
    pool: Pool | None = Field(
        None, title="Dice", description="A tag skill may use 2d6. Blank takes the likelier."
    )
    dice: Faces | None = Field(
        None,
        title="Real dice",
        description="What your d12 shows, or both faces of 2d6. Blank rolls for you.",
    )

    def apply(self, sheet: ScpSheet, scene: ScpScene) -> ScpOutcome:
        figures = Figures(sheet, scene.house)
        name, formula = sheet.label(self.skill), sheet.formula(self.skill)
        value = figures.skill(self.skill).value
        tagged = self.skill in sheet.tags.values()
        pool = self._pool(value + self.modifier, scene, tagged=tagged)
        secrets = secrets_on(sheet, formula, self.skill)
        thrown = throw(scene, pool, value, self.modifier, self.dice, secrets)
        if pool == "2d6" and not tagged:
            raise Refusal("not_tagged", f"{name} is not a tag skill, so it rolls one d12.")

        earns = counts_for_xp(scene)
        xp = margin(sum(thrown.faces), value + self.modifier) if earns and thrown.success else 0
        shared = share(xp, formula, figures)
        if earns:
            sheet = sheet.marking(self.skill, *formula)
        if xp:
            sheet = sheet.with_xp({self.skill: xp, **shared.chosen}).but(open_split=shared)
        return thrown.outcome(
            sheet,
            to_table(
                f"{sheet.name} rolls {name}: {thrown}.", skill=self.skill, xp=xp, **thrown.result()
            ),
            to_owner(
                f"XP: {name} +{xp}; {spelled(shared.chosen)}." if xp else "",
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


class Resplit(ScpAction):
    """Share the last roll's XP among its stats in another legal way."""

    key = "resplit"
    label = "Share XP differently"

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


class Check(ScpAction):
    """Roll a d12 plus two stats, or twice one. It earns no XP."""

    key = "check"
    label = "Stat check"

    stats: list[Stat] = Field(min_length=1, max_length=2)
    modifier: Modifier = 0
    dice: RealDie = None

    def apply(self, sheet: ScpSheet, scene: ScpScene) -> ScpOutcome:
        sheet, thrown = stat_check(sheet, scene, self.stats, self.dice, self.modifier)
        names = " + ".join(STATS[stat] for stat in dict.fromkeys(self.stats))
        text = f"{sheet.name} checks {names}: {thrown}."
        return thrown.outcome(sheet, to_table(text, stats=self.stats, **thrown.result()))
