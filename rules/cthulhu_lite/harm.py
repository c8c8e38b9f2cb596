"""Wounds, lost sanity, healing, and what becomes of the lost."""

from typing import Annotated

from pydantic import Field

from rules.actions import GmOnly
from rules.amounts import NUMBER_OR_DICE, Amount, AmountOrNone, draw
from rules.cthulhu_lite.sheet import LiteHouseRules, LiteOutcome, LiteScene, LiteSheet
from rules.cthulhu_lite.skills import LiteAction
from rules.fields import Points, Remark
from rules.game import Look
from rules.lifecycle import BringBack
from rules.outcomes import in_plain_sight, to_owner
from rules.phrases import because, counted, listed
from rules.problems import Invalid
from rules.results import Result

Shock = Annotated[
    Annotated[Points | None, GmOnly],
    Field(title="Sanity lost to shock", description="Shock applies to any hit that does not kill."),
]


def look(sheet: LiteSheet) -> Look:
    if sheet.status == "dead":
        return "dead"
    if sheet.wounds * 2 >= sheet.stats["constitution"]:
        return "badly_hurt"
    return "hurt" if sheet.wounds else "unhurt"


def settle(sheet: LiteSheet, scene: LiteScene) -> LiteSheet:
    return sheet.but(sanity=min(sheet.sanity, sheet.max_sanity().value))


def die(sheet: LiteSheet) -> LiteOutcome:
    return LiteOutcome(sheet.but(status="dead"), in_plain_sight(f"{sheet.name} dies.", dead=True))


class LiteSanityResult(Result, total=False):
    """`down` means that the character is lost."""

    sanity_lost: int
    down: bool


class LiteDamageResult(LiteSanityResult, total=False):
    """`amount` is in wounds. A killing blow has none."""

    amount: int
    dead: bool


def wound(sheet: LiteSheet, scene: LiteScene, amount: int | str, shock: int = 0) -> LiteOutcome:
    taken, how = draw(amount, scene.dice)
    fatal = sheet.stats["constitution"]
    outcome = LiteOutcome(
        sheet.but(wounds=min(fatal, sheet.wounds + taken)),
        in_plain_sight(f"{sheet.name} takes {counted(taken, 'wound')}{how}.", amount=taken),
    )
    if outcome.sheet.wounds == fatal:
        return outcome.then(die)
    outcome = outcome.telling(to_owner(f"Wounds are {outcome.sheet.wounds}; {fatal} would kill."))
    return outcome.then(lambda sheet: shake(sheet, scene, shock)) if shock else outcome


def shake(sheet: LiteSheet, scene: LiteScene, amount: int | str) -> LiteOutcome:
    if sheet.status == "dead":
        return LiteOutcome(sheet)
    loss, how = draw(amount, scene.dice)
    left = max(0, sheet.sanity - loss)
    line = to_owner(f"{sheet.name} loses {loss} sanity{how}, leaving {left}.", sanity_lost=loss)
    if left:
        return LiteOutcome(sheet.but(sanity=left), line)
    return LiteOutcome(
        sheet.but(sanity=0, status="lost"),
        line,
        in_plain_sight(f"{sheet.name} is lost.", down=True),
    )


class Wound(LiteAction):
    """Take wounds. When they reach constitution, the character dies."""

    key = "damage"
    label = "Wounds"
    result = LiteDamageResult

    amount: Amount = Field(description=NUMBER_OR_DICE)
    sanity: Shock = None

    def apply(self, sheet: LiteSheet, scene: LiteScene) -> LiteOutcome:
        return wound(sheet, scene, self.amount, self.sanity or 0)


class LoseSanity(LiteAction):
    """Lose sanity, with no save. At 0 the character is lost."""

    key = "sanity_damage"
    label = "Lose sanity"
    result = LiteSanityResult

    amount: Amount = Field(description=NUMBER_OR_DICE)

    def apply(self, sheet: LiteSheet, scene: LiteScene) -> LiteOutcome:
        return shake(sheet, scene, self.amount)


class LiteHealResult(Result, total=False):
    """What was mended. The table sees only that the character looks better."""

    wounds: int
    sanity: int


class Mend(LiteAction):
    """Medicine heals wounds. Therapy, a good book, sleep or company restore sanity."""

    key = "heal"
    label = "Heal"
    gm_only = True
    result = LiteHealResult

    wounds: AmountOrNone = Field(0, description=NUMBER_OR_DICE)
    sanity: AmountOrNone = 0
    means: Remark = Field("", title="By what means")

    def apply(self, sheet: LiteSheet, scene: LiteScene) -> LiteOutcome:
        if not self.wounds and not self.sanity:
            raise Invalid.field(None, "Give an amount of wounds or of sanity.")
        for_wounds, for_sanity = draw(self.wounds, scene.dice), draw(self.sanity, scene.dice)
        shaken = sheet.max_sanity().value - sheet.sanity
        wounds, sanity = min(for_wounds.number, sheet.wounds), min(for_sanity.number, shaken)
        healed = sheet.but(wounds=sheet.wounds - wounds, sanity=sheet.sanity + sanity)
        gains = {
            f"heals {counted(wounds, 'wound')}{for_wounds.aside}": self.wounds and sheet.wounds,
            f"regains {sanity} sanity{for_sanity.aside}": self.sanity and shaken,
        }
        text = listed(gain for gain, tried in gains.items() if tried) or "has nothing to heal"
        outcome = LiteOutcome(
            healed,
            to_owner(because(f"{sheet.name} {text}", self.means), wounds=wounds, sanity=sanity),
        )
        if look(healed) == look(sheet):
            return outcome
        return outcome.telling(in_plain_sight(f"{sheet.name} looks better."))


class MakeNpc(LiteAction):
    """The GM takes over a lost character, who goes on as an NPC that the table knows."""

    key = "make_npc"
    label = "Make an NPC"
    gm_only = True
    statuses = ("lost",)

    def apply(self, sheet: LiteSheet, scene: LiteScene) -> LiteOutcome:
        return LiteOutcome(
            sheet.but(kind="npc", status="active", sanity=1),
            in_plain_sight(f"{sheet.name} belongs to the GM now."),
        )


class Reclaim(BringBack[LiteSheet, LiteHouseRules]):
    """Return to play, with at least 1 sanity and one wound short of death at the worst."""

    def barely_alive(self, sheet: LiteSheet, scene: LiteScene) -> LiteSheet:
        wounds = min(sheet.wounds, sheet.stats["constitution"] - 1)
        return sheet.but(wounds=wounds, sanity=max(1, sheet.sanity))
