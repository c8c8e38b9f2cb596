"""From draft to grave: the actions that every game shares."""

from abc import abstractmethod
from typing import Any

from pydantic import Field

from rules.actions import OUT_OF_DRAFT, Action
from rules.fields import Name, Remark
from rules.inputs import Input
from rules.outcomes import Outcome, SheetT, in_plain_sight, to_owner
from rules.phrases import because
from rules.problems import Refusal
from rules.results import Result
from rules.scene import HouseT, Scene
from rules.sheets import TOP_CLEARANCE, Review, Sheet


class Drafting(Input):
    ready: bool = Field(True, description="False saves a draft without asking the GM to review it.")

    def drafted(self, sheet: SheetT) -> Outcome[SheetT]:
        if self.ready:
            line = to_owner(f"{sheet.name} is ready for the GM's approval.")
            return Outcome(sheet.but(review=Review(state="submitted")), line)
        # The GM's remarks stay in view until the player has dealt with them.
        note = sheet.review.note if sheet.review else ""
        line = to_owner(f"{sheet.name} is saved as a draft.")
        return Outcome(sheet.but(review=Review(state="building", note=note)), line)


class Approve(Action[Sheet, Any]):
    """Let a draft into play. Creation points left over are dropped."""

    key = "approve"
    label = "Approve"
    gm_only = True
    statuses = ("draft",)

    def apply(self, sheet: Sheet, scene: Scene[Any]) -> Outcome[Sheet]:
        return Outcome(
            sheet.but(status="active", review=None),
            in_plain_sight(f"{sheet.name} is approved, and joins the party."),
        )


class SendBack(Action[Sheet, Any]):
    """Return a draft to its player for changes."""

    key = "send_back"
    label = "Send back"
    gm_only = True
    statuses = ("draft",)

    note: Remark = Field("", title="What should change")

    def apply(self, sheet: Sheet, scene: Scene[Any]) -> Outcome[Sheet]:
        text = because(f"The GM sends {sheet.name} back", self.note)
        return Outcome(sheet.but(review=Review(state="sent_back", note=self.note)), to_owner(text))


class KillResult(Result):
    dead: bool


class Kill(Action[Sheet, Any]):
    """Rocks fall. The character dies, whatever their numbers say."""

    key = "kill"
    label = "Kill"
    gm_only = True
    statuses = ("active", "lost")
    result = KillResult

    cause: Remark = Field("", description="The table reads this.")

    def apply(self, sheet: Sheet, scene: Scene[Any]) -> Outcome[Sheet]:
        line = in_plain_sight(because(f"{sheet.name} dies", self.cause), dead=True)
        return Outcome(sheet.but(status="dead"), line)


class Retire(Action[Sheet, Any]):
    """Leave play with the sheet intact. The GM can bring the character back."""

    key = "retire"
    label = "Retire"

    def apply(self, sheet: Sheet, scene: Scene[Any]) -> Outcome[Sheet]:
        return Outcome(sheet.but(status="retired"), in_plain_sight(f"{sheet.name} retires."))


class BringBack(Action[SheetT, HouseT]):
    key = "bring_back"
    label = "Bring back"
    gm_only = True
    statuses = ("retired", "dead", "lost")

    @abstractmethod
    def barely_alive(self, sheet: SheetT, scene: Scene[HouseT]) -> SheetT:
        """With just enough mended that the rules would not put them straight out of play."""

    def apply(self, sheet: SheetT, scene: Scene[HouseT]) -> Outcome[SheetT]:
        mended = sheet if sheet.status == "retired" else self.barely_alive(sheet, scene)
        return Outcome(mended.but(status="active"), in_plain_sight(f"{sheet.name} is back."))


class Reveal(Action[Sheet, Any]):
    """Players see a revealed NPC's name, portrait and description, and never its numbers."""

    key = "reveal"
    label = "Reveal"
    gm_only = True
    statuses = OUT_OF_DRAFT

    on: bool = Field(True, title="Players can see it")

    def apply(self, sheet: Sheet, scene: Scene[Any]) -> Outcome[Sheet]:
        if sheet.kind != "npc":
            raise Refusal("not_an_npc", "Only an NPC can be hidden or revealed.")
        if self.on:
            return Outcome(sheet.but(hidden=False), in_plain_sight(f"{sheet.name} appears."))
        return Outcome(sheet.but(hidden=True), in_plain_sight(f"{sheet.name} slips out of sight."))


class Rename(Action[Sheet, Any]):
    """Earlier entries in the log keep the old name."""

    key = "rename"
    label = "Rename"
    statuses = (*OUT_OF_DRAFT, "draft")

    name: Name

    @classmethod
    def prefilled(cls, sheet: Sheet, scene: Scene[Any]) -> dict[str, str]:
        return {"name": sheet.name}

    def apply(self, sheet: Sheet, scene: Scene[Any]) -> Outcome[Sheet]:
        line = in_plain_sight(f"{sheet.name} is now known as {self.name}.")
        return Outcome(sheet.but(name=self.name), line)


class ClearanceResult(Result):
    level: int


class SetClearance(Action[Sheet, Any]):
    """A player reads case files at the highest clearance among their active characters."""

    key = "clearance"
    label = "Clearance"
    gm_only = True
    statuses = (*OUT_OF_DRAFT, "draft")
    result = ClearanceResult

    level: int = Field(ge=0, le=TOP_CLEARANCE, title=f"Level, from 0 to {TOP_CLEARANCE}")

    def apply(self, sheet: Sheet, scene: Scene[Any]) -> Outcome[Sheet]:
        line = to_owner(f"{sheet.name} now holds clearance {self.level}.", level=self.level)
        return Outcome(sheet.but(clearance=self.level), line)


LIFECYCLE: tuple[type[Action[Any, Any]], ...] = (
    Approve,
    SendBack,
    Kill,
    Retire,
    Reveal,
    Rename,
    SetClearance,
)
