"""Skills beyond the game's own list: a player proposes one, and the GM approves or amends it."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import AfterValidator, Field

from rules.fields import Name, OneOf, complaint, key_of
from rules.gear import Gift
from rules.library import Library
from rules.outcomes import to_owner
from rules.problems import Invalid, Refusal
from rules.results import Result
from rules.scp_d12.fields import ScpAction, ScpSubject, Stat
from rules.scp_d12.house_rules import ScpScene
from rules.scp_d12.sheet import Invention, Proposal, ScpOutcome, ScpSheet
from rules.scp_d12.tables import MAX_INVENTED_SKILLS, SKILLS, STATS
from rules.sheets import part, with_part, without_part

KNOWLEDGE = ("knowledge", "wisdom", "willpower")
RESERVED = {*STATS, *SKILLS, "hp", "sanity", "free_xp"}


def _mixed(slots: list[str]) -> list[str]:
    if slots and (len(slots) < 3 or len(set(slots)) < 2):
        raise complaint("A formula has three slots, holding at least two different stats.")
    return slots


Slots = Annotated[list[Stat], Field(max_length=3), AfterValidator(_mixed)]


def invention(name: str, slots: Sequence[str]) -> Invention:
    if not slots:
        raise Invalid.field("formula", f"{name} needs a formula of three stats.")
    if key_of(name).startswith("reality_bending") and "willpower" not in slots:
        raise Invalid.field("formula", "Reality bending must include willpower.")
    first, second, third = slots
    return Invention(name=name, formula=(first, second, third))


def _free_key(name: str, invented: dict[str, Invention]) -> str:
    key = key_of(name)
    if not key:
        raise Invalid.field("name", "A skill's name needs a letter or a digit.")
    if key in RESERVED or key in invented:
        raise Refusal("name_taken", f"There is already a stat or skill called {name}.")
    return key


def with_invention(invented: dict[str, Invention], new: Invention) -> dict[str, Invention]:
    if len(invented) >= MAX_INVENTED_SKILLS:
        raise Refusal("too_many", f"A sheet holds at most {MAX_INVENTED_SKILLS} invented skills.")
    return invented | {_free_key(new.name, invented): new}


class LearnedResult(Result):
    skill: str


def learn(sheet: ScpSheet, skill: Invention) -> ScpOutcome:
    text = f"{sheet.name} learns {skill.name} ({', '.join(skill.formula)}), at rank 1."
    return ScpOutcome(
        sheet.but(invented=with_invention(sheet.invented, skill)),
        to_owner(text, skill=key_of(skill.name)),
    )


class SkillListing(Gift):
    """A starting point for invented skills. "Pilot (a vehicle)" serves every "Pilot (…)"."""

    kind = "skill"
    plural = "Skills"
    public = True

    formula: Slots = Field([], description="Blank leaves it to the GM each time.")

    def summary(self) -> str:
        return ", ".join(self.formula) or "The GM sets its formula"

    def is_ready(self) -> bool:
        """A family, such as "Pilot (a vehicle)", needs a name of its own first."""
        return bool(self.formula) and not any(mark in self.name for mark in ("(a ", "(an "))

    def given_to(self, sheet: ScpSheet, scene: ScpScene) -> ScpOutcome:
        return learn(sheet, invention(self.name, self.formula))


def starting_point(name: str, library: Library) -> Sequence[str]:
    """The formula listed under that name, or for its family."""
    family = key_of(name.partition("(")[0])
    listed = {key_of(each.name): each.formula for each in library.of(SkillListing).values()}
    families = (f for key, f in listed.items() if key.startswith((f"{family}_a_", f"{family}_an_")))
    return listed.get(key_of(name)) or next(families, ())


def field_of_knowledge(field: str, library: Library) -> Invention:
    name = f"Knowledge ({field})"
    return invention(name, starting_point(name, library) or KNOWLEDGE)


class ProposeSkillResult(Result, total=False):
    """A player makes a `proposal`. From a GM, the `skill` is learned at once."""

    proposal: str
    skill: str


class ProposeSkill(ScpAction):
    """Invent a skill. It starts at rank 1 once the GM approves it."""

    key = "propose_skill"
    label = "Invent a skill"
    result = ProposeSkillResult

    name: Name = Field(description="Such as Knowledge (Botany) or Pilot (Helicopter).")
    formula: Slots = Field(
        [], description="The three stats behind it. Blank takes the library's, if it has them."
    )

    def apply(self, sheet: ScpSheet, scene: ScpScene) -> ScpOutcome:
        slots = self.formula or starting_point(self.name, scene.library)
        if scene.by_gm:
            return learn(sheet, invention(self.name, slots))
        formula = invention(self.name, slots).formula if slots else None
        _free_key(self.name, sheet.invented)
        proposal = Proposal(id=scene.dice.new_id(), name=self.name, formula=formula)
        return ScpOutcome(
            sheet.but(proposals=with_part(sheet.proposals, proposal, "proposed skills")),
            to_owner(f"{sheet.name} proposes a new skill: {self.name}.", proposal=proposal.id),
        )


def _proposals(subject: ScpSubject) -> dict[str, str]:
    return {proposal.id: proposal.name for proposal in subject.sheet.proposals}


ProposalId = Annotated[str, OneOf("proposed skill", _proposals)]


class ApproveSkill(ScpAction):
    """Approve a proposed skill, as it stands or amended."""

    key = "approve_skill"
    label = "Approve the skill"
    gm_only = True
    result = LearnedResult

    proposal: ProposalId
    name: Name | None = None
    formula: Slots = []

    def apply(self, sheet: ScpSheet, scene: ScpScene) -> ScpOutcome:
        proposal = part(sheet.proposals, self.proposal)
        skill = invention(self.name or proposal.name, self.formula or proposal.formula or ())
        return learn(sheet.but(proposals=without_part(sheet.proposals, proposal.id)), skill)


class DropProposal(ScpAction):
    """Withdraw a proposed skill, or as GM, turn it down."""

    key = "drop_proposal"
    label = "Drop the proposal"

    proposal: ProposalId

    def apply(self, sheet: ScpSheet, scene: ScpScene) -> ScpOutcome:
        text = f"{sheet.name} will not learn {part(sheet.proposals, self.proposal).name}."
        proposals = without_part(sheet.proposals, self.proposal)
        return ScpOutcome(sheet.but(proposals=proposals), to_owner(text))
