"""Entering or correcting a whole sheet, for a campaign that is already under way."""

from typing import Annotated, Any

from pydantic import Field

from rules.actions import OUT_OF_DRAFT
from rules.corrections import KEEPS_THE_REST, corrected, within
from rules.fields import OneOf, Points, Reason, Xp, key_of
from rules.inputs import Input
from rules.lifecycle import BringBack
from rules.problems import Refusal
from rules.scp_d12.creation import InventedSkill, NpcTraits, check_caps, with_skills
from rules.scp_d12.fields import Rank, ScpAction, ScpSubject, Skill, Stat
from rules.scp_d12.figures import Figures
from rules.scp_d12.gauges import settle, with_hp
from rules.scp_d12.house_rules import HouseRules, ScpScene
from rules.scp_d12.inventions import invention, with_invention
from rules.scp_d12.sheet import Quirk, ScpOutcome, ScpSheet
from rules.scp_d12.tables import COMBAT_SKILLS, MAX_INVENTED_SKILLS, SKILLS, STATS
from rules.scp_d12.tags import Group, with_tags
from rules.scp_d12.trauma import USUAL_QUIRK_PRICE
from rules.sheets import MAX_OF_A_KIND, part
from rules.values import added


def _pools(subject: ScpSubject) -> dict[str, str]:
    return STATS | subject.sheet.skill_labels()


def _skills(subject: ScpSubject) -> dict[str, str]:
    return subject.sheet.skill_labels()


def _inventions(subject: ScpSubject) -> dict[str, str]:
    return {key: skill.name for key, skill in subject.sheet.invented.items() if key not in SKILLS}


class EnteredSkill(InventedSkill):
    rank: Rank | None = None  # type: ignore[assignment]
    xp: Xp | None = Field(None, title="XP")


class EnteredQuirk(Input):
    text: Reason = Field(title="Quirk")
    price: Xp = Field(USUAL_QUIRK_PRICE, title="XP to remove it")


class Edit(ScpAction, NpcTraits):
    __doc__ = KEEPS_THE_REST

    key = "edit"
    label = "Correct the sheet"
    gm_only = True
    statuses = OUT_OF_DRAFT

    hp: Points | None = Field(None, title="HP")
    sanity: Points | None = None
    free_xp: Xp | None = Field(None, title="Free XP")
    stats: dict[Stat, Rank] = Field({}, title="Natural stats")
    skills: dict[Skill, Rank] = Field({}, title="Skill ranks")
    xp: dict[Annotated[str, OneOf("stat or skill", _pools)], Xp] = Field({}, title="XP pools")
    lost: dict[Stat, Points] = Field({}, title="Lost points")
    tags: dict[Group, Annotated[str, OneOf("skill", _skills, or_new=True)]] | None = None
    quirks: list[EnteredQuirk] | None = Field(
        None, max_length=MAX_OF_A_KIND, description="The whole list. Clear one to remove it."
    )
    invented: list[EnteredSkill] = Field(
        [],
        max_length=MAX_INVENTED_SKILLS,
        title="New skills and formulas",
        description="Naming a skill that the sheet has gives it another formula.",
    )
    forget: list[Annotated[str, OneOf("invented skill", _inventions)]] = Field(
        [], max_length=MAX_INVENTED_SKILLS, title="Remove invented skills"
    )

    @classmethod
    def prefilled(cls, sheet: ScpSheet, scene: ScpScene) -> dict[str, Any]:
        skills = sheet.skill_labels()
        return {
            "hp": sheet.hp.current,
            "sanity": sheet.sanity.current,
            "free_xp": sheet.free_xp,
            "stats": sheet.stats,
            "skills": {skill: sheet.rank(skill) for skill in skills},
            "xp": {key: sheet.pool(key) for key in STATS | skills},
            "lost": dict.fromkeys(STATS, 0) | sheet.lost,
            "tags": sheet.tags,
            "quirks": [quirk.model_dump(include={"text", "price"}) for quirk in sheet.quirks],
            "max_hp": sheet.fixed_max_hp or 0,
            "mindless": sheet.mindless,
            "drops_at_zero": sheet.drops_at_zero,
        }

    def apply(self, sheet: ScpSheet, scene: ScpScene) -> ScpOutcome:
        new = with_skills(self.with_traits(sheet), self.skills)
        new = new.but(stats=sheet.stats | self.stats, lost=added({}, sheet.lost | self.lost))
        new = new.with_xp({key: xp - sheet.pool(key) for key, xp in self.xp.items()})
        for entered in self.invented:
            new = _with_entered(new, entered)
        if self.tags is not None:
            new = with_tags(new, self.tags, scene.house)
        new = _forgetting(new, set(self.forget))
        check_caps(new, scene.house, sheet)
        new = self._with_gauges(self._with_quirks(new, scene), scene, sheet)
        return corrected(new, _facts(sheet), _facts(settle(new, scene)))

    def _with_quirks(self, sheet: ScpSheet, scene: ScpScene) -> ScpSheet:
        if self.quirks is None:
            return sheet
        held, quirks = {quirk.id: quirk.text for quirk in sheet.quirks}, []
        for entered in self.quirks:
            same = next((key for key, text in held.items() if text == entered.text), "")
            held.pop(same, None)
            name = part(sheet.quirks, same).name if same else None
            quirks.append(Quirk(id=same or scene.dice.new_id(), name=name, **dict(entered)))
        return sheet.but(quirks=tuple(quirks))

    def _with_gauges(self, sheet: ScpSheet, scene: ScpScene, before: ScpSheet) -> ScpSheet:
        """A body may repeat present values, so only those that change are held to a limit."""
        figures = Figures(sheet, scene.house)
        for stat, lost in self.lost.items():
            if lost > before.lost.get(stat, 0):
                within(f"Lost {stat}", lost, max(0, figures.raw_stat(stat).value + lost - 1))
        if self.hp is not None and self.hp != sheet.hp.current:
            hp = within("HP", self.hp, figures.max_hp().value)
            sheet = with_hp(sheet, sheet.hp.but(current=hp)).but(wounded=True)
        if self.sanity is not None and self.sanity != sheet.sanity.current:
            sanity = within("Sanity", self.sanity, figures.max_sanity().value)
            sheet = sheet.but(sanity=sheet.sanity.but(current=sanity))
        return sheet if self.free_xp is None else sheet.but(free_xp=self.free_xp)


def _with_entered(sheet: ScpSheet, entered: EnteredSkill) -> ScpSheet:
    key, skill = key_of(entered.name), invention(entered.name, entered.formula)
    if key in COMBAT_SKILLS:
        detail = f"The formula of {SKILLS[key]} is fixed. Make the variant a new skill."
        raise Refusal("fixed_formula", detail)
    if key in sheet.skill_labels():
        sheet = sheet.but(invented=sheet.invented | {key: skill.but(name=sheet.label(key))})
    else:
        sheet = sheet.but(invented=with_invention(sheet.invented, skill))
    sheet = with_skills(sheet, {key: entered.rank or sheet.rank(key)})
    return sheet if entered.xp is None else sheet.with_xp({key: entered.xp - sheet.pool(key)})


def _forgetting(sheet: ScpSheet, skills: set[str]) -> ScpSheet:
    def rest(held: dict[str, Any]) -> dict[str, Any]:
        return {key: value for key, value in held.items() if key not in skills}

    return sheet.with_xp({skill: sheet.pool(skill) for skill in skills}, -1).but(
        invented=rest(sheet.invented),
        skills=rest(sheet.skills),
        used=rest(sheet.used),
        tags={group: skill for group, skill in sheet.tags.items() if skill not in skills},
        attacks=tuple(kept for kept in sheet.attacks if kept.weapon.skill not in skills),
        calls=tuple(call for call in sheet.calls if call.skill not in skills),
    )


def _facts(sheet: ScpSheet) -> dict[str, object]:
    skills = sheet.skill_labels()
    return {
        **{label: sheet.stats[stat] for stat, label in STATS.items()},
        **{label: sheet.rank(skill) for skill, label in skills.items()},
        **{f"{skills[key]} formula": "/".join(sheet.formula(key)) for key in skills},
        **{f"{sheet.label(key)} XP": xp for key, xp in sheet.xp.items()},
        **{f"lost {stat}": lost for stat, lost in sheet.lost.items()},
        **{f"{group} tag": skills[skill] for group, skill in sheet.tags.items()},
        **{f"quirk “{quirk.text}”": f"at {quirk.price} XP to remove" for quirk in sheet.quirks},
        "HP": sheet.hp.current,
        "conscious": "no" if "unconscious" in sheet.conditions else "yes",
        "sanity": sheet.sanity.current,
        "free XP": sheet.free_xp,
        "set maximum HP": sheet.fixed_max_hp or "none",
        "mindless": "yes" if sheet.mindless else "no",
        "drops at 0 HP": "yes" if sheet.drops_at_zero else "no",
    }


class Revive(BringBack[ScpSheet, HouseRules]):
    """Return to play. The dead come back with at least 1 HP and 1 toughness."""

    def barely_alive(self, sheet: ScpSheet, scene: ScpScene) -> ScpSheet:
        lost = min(sheet.lost.get("toughness", 0), sheet.stats["toughness"] - 1)
        return sheet.but(
            lost=added({}, sheet.lost | {"toughness": lost}),
            hp=sheet.hp.but(current=max(1, sheet.hp.current)),
        )
