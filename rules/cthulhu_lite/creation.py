"""Making an investigator, and the GM's corrections to one."""

from typing import Annotated, Any

from pydantic import Field

from rules.actions import OUT_OF_DRAFT
from rules.corrections import KEEPS_THE_REST, corrected, within
from rules.cthulhu_lite.harm import settle
from rules.cthulhu_lite.sheet import LiteOutcome, LiteScene, LiteSheet
from rules.cthulhu_lite.skills import (
    LiteAction,
    Profession,
    ProfessionListing,
    Skill,
    Stat,
    skills_in,
)
from rules.cthulhu_lite.tables import (
    ANY_STATS,
    GOVERNS,
    INTELLIGENCE_PER_SKILL,
    ORDINARY,
    PLAYER_STATS,
    SIDES,
    STAT_DICE,
    STAT_DIE_SIDES,
    STATS,
)
from rules.fields import Name, Points
from rules.inputs import Input
from rules.lifecycle import Drafting
from rules.outcomes import to_owner
from rules.phrases import counted, listed, titled
from rules.problems import Problem, Refusal
from rules.results import Result
from rules.sheets import Sheet

Score = Annotated[int, Field(ge=ANY_STATS[0], le=ANY_STATS[-1])]
STAT_ROLL = f"{STAT_DICE}d{STAT_DIE_SIDES}"


def _span(scores: range) -> str:
    return f"from {scores[0]} to {scores[-1]}"


class LiteBuild(Input):
    stats: dict[Stat, Score] = Field(
        {},
        description=f"Each is {_span(ANY_STATS)}, or for a player {_span(PLAYER_STATS)}. "
        f"The rest are {ORDINARY}.",
    )
    profession: Profession | None = None
    trained: list[Skill] = Field([], max_length=100, title="Trained skills")


def _with_build(sheet: LiteSheet, build: LiteBuild) -> LiteSheet:
    return _unharmed(
        sheet.but(
            stats=dict.fromkeys(STATS, ORDINARY) | build.stats,
            profession=build.profession,
            trained=tuple(dict.fromkeys(build.trained)),
        )
    )


def _unharmed(sheet: LiteSheet) -> LiteSheet:
    return sheet.but(wounds=0, sanity=sheet.max_sanity().value)


def _check_slots(sheet: LiteSheet) -> None:
    if len(sheet.trained) > (slots := sheet.skill_slots().value):
        raise Refusal(
            "too_many_skills",
            f"Intelligence {sheet.stats['intelligence']} trains {counted(slots, 'skill')}, "
            f"not {len(sheet.trained)}.",
        )


def _offered(sheet: LiteSheet, scene: LiteScene) -> set[str]:
    """With no profession, the choice is open, and the GM judges it when approving the draft."""
    profession = scene.library.of(ProfessionListing).get(sheet.profession or "")
    return set(profession.skills if profession else skills_in(scene.library))


def _built(blank: LiteSheet, build: LiteBuild, scene: LiteScene) -> LiteSheet:
    sheet = _with_build(blank, build)
    _check_slots(sheet)
    if scene.by_gm:
        return sheet
    for stat, score in sheet.stats.items():
        if score not in PLAYER_STATS and score != blank.stats.get(stat):
            detail = f"{STATS[stat]} must be {_span(PLAYER_STATS)}, not {score}."
            raise Refusal("cap_reached", detail)
    # What the GM has already allowed on this draft stays allowed.
    allowed = _offered(sheet, scene) | set(
        blank.trained if blank.profession == sheet.profession else ()
    )
    if others := [titled(skill) for skill in sheet.trained if skill not in allowed]:
        detail = f"That profession does not offer {listed(others)}. The GM can allow it."
        raise Refusal("not_offered", detail)
    return sheet


def create(common: Sheet, build: LiteBuild, scene: LiteScene) -> LiteSheet:
    return _built(LiteSheet(**dict(common), stats={}), build, scene)


def copy(sheet: LiteSheet, scene: LiteScene) -> LiteSheet:
    return _unharmed(sheet.but(status="active", in_encounter=False, clearance=0, calls=()))


def build_of(sheet: LiteSheet, scene: LiteScene) -> LiteBuild:
    return LiteBuild(stats=sheet.stats, profession=sheet.profession, trained=list(sheet.trained))


def preview(build: LiteBuild, scene: LiteScene) -> dict[str, Any]:
    sheet = _with_build(LiteSheet(name="", stats={}), build)
    offered, limits = _offered(sheet, scene), ANY_STATS if scene.by_gm else PLAYER_STATS
    try:
        _check_slots(sheet)
        problem = ""
    except Problem as refusal:
        problem = str(refusal)
    return {
        "problem": problem,
        "slots": sheet.skill_slots().value,
        "trained": sheet.trained,
        "max_sanity": sheet.sanity,
        "max_wounds": sheet.stats["constitution"],
        "stats": [
            {"key": stat, "label": label, "governs": GOVERNS[stat], "score": sheet.stats[stat]}
            for stat, label in STATS.items()
        ],
        "rule": f"Every {INTELLIGENCE_PER_SKILL} intelligence trains a skill. "
        f"A trained skill fails only on a {SIDES}.",
        "roll": STAT_ROLL,
        "least": limits[0],
        "most": limits[-1],
        "profession": sheet.profession,
        "professions": scene.library.of(ProfessionListing),
        "skills": [
            {"key": key, "label": known.label, "stat": known.stat, "offered": key in offered}
            for key, known in sorted(skills_in(scene.library).items(), key=lambda pair: pair[1])
            if scene.by_gm or key in offered or key in sheet.trained
        ],
    }


class LiteRevise(LiteAction, LiteBuild, Drafting):
    """Replace a draft's choices, and hand it to the GM again."""

    key = "revise"
    label = "Revise the draft"
    statuses = ("draft",)

    name: Name | None = None

    def apply(self, sheet: LiteSheet, scene: LiteScene) -> LiteOutcome:
        outcome = self.drafted(_built(sheet.but(name=self.name or sheet.name), self, scene))
        if self.ready and (changed := outcome.sheet.changed_from_roll()):
            return outcome.telling(to_owner(f"Changed from the roll: {listed(changed)}."))
        return outcome


class RollStatsResult(Result):
    dice: dict[str, list[int]]


class RollStats(LiteAction):
    __doc__ = f"Roll {STAT_ROLL} for each of a draft's stats. The GM sees every such roll."

    key = "roll_stats"
    label = "Roll the stats"
    statuses = ("draft",)
    result = RollStatsResult

    def apply(self, sheet: LiteSheet, scene: LiteScene) -> LiteOutcome:
        dice = {stat: [scene.dice.roll(STAT_DIE_SIDES) for _ in range(STAT_DICE)] for stat in STATS}
        rolled = {stat: sum(faces) for stat, faces in dice.items()}
        sheet = _unharmed(sheet.but(stats=rolled, rolled=rolled))
        scores = listed(f"{stat} {score}" for stat, score in sheet.stats.items())
        return LiteOutcome(
            sheet.but(trained=sheet.trained[: sheet.skill_slots().value]),
            to_owner(f"{sheet.name} rolls {STAT_ROLL} for each stat: {scores}.", dice=dice),
        )


class LiteEdit(LiteAction):
    __doc__ = KEEPS_THE_REST

    key = "edit"
    label = "Correct the sheet"
    gm_only = True
    statuses = OUT_OF_DRAFT

    wounds: Points | None = None
    sanity: int | None = Field(None, ge=1, le=1000)
    stats: dict[Stat, Score] = Field({}, description=f"Each is {_span(ANY_STATS)}.")
    profession: Profession | None = None
    trained: list[Skill] | None = Field(None, max_length=100, title="Trained skills")

    @classmethod
    def prefilled(cls, sheet: LiteSheet, scene: LiteScene) -> dict[str, Any]:
        return sheet.model_dump(include=set(cls.model_fields)) | {"sanity": sheet.sanity or None}

    def apply(self, sheet: LiteSheet, scene: LiteScene) -> LiteOutcome:
        new = sheet.but(
            stats=sheet.stats | self.stats,
            profession=self.profession or sheet.profession,
            trained=sheet.trained if self.trained is None else tuple(dict.fromkeys(self.trained)),
        )
        _check_slots(new)
        most_wounds = new.stats["constitution"] - (sheet.status != "dead")
        wounds = sheet.wounds if self.wounds is None else self.wounds
        new = new.but(wounds=within("Wounds", wounds, most_wounds))
        # Unchanged sanity is held to no limit: a lower wisdom simply cuts it.
        if self.sanity and self.sanity != sheet.sanity:
            new = new.but(sanity=within("Sanity", self.sanity, new.max_sanity().value))
        return corrected(new, _facts(sheet), _facts(settle(new, scene)))


def _facts(sheet: LiteSheet) -> dict[str, object]:
    return {
        **sheet.stats,
        "wounds": sheet.wounds,
        "sanity": sheet.sanity,
        "profession": titled(sheet.profession or "none"),
        "trained skills": listed(map(titled, sorted(sheet.trained))) or "none",
    }
