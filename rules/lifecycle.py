"""From draft to grave: the actions that every game shares."""

from typing import Any

from pydantic import Field

from rules.actions import Action
from rules.fields import Remark
from rules.inputs import Input
from rules.outcomes import Outcome, SheetT, in_plain_sight, to_owner
from rules.phrases import sentence
from rules.scene import Scene
from rules.sheets import Review, Sheet


class Drafting(Input):
    ready: bool = Field(True, description="False keeps a draft from the GM's list for now.")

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
        text = f"The GM sends {sheet.name} back" + (f": {self.note}" if self.note else "")
        return Outcome(
            sheet.but(review=Review(state="sent_back", note=self.note)), to_owner(sentence(text))
        )


class Kill(Action[Sheet, Any]):
    """Rocks fall. The character dies, whatever their numbers say."""

    key = "kill"
    label = "Kill"
    gm_only = True
    statuses = ("active", "lost")

    cause: Remark = Field("", description="The table reads this.")

    def apply(self, sheet: Sheet, scene: Scene[Any]) -> Outcome[Sheet]:
        text = f"{sheet.name} dies" + (f": {self.cause}" if self.cause else "")
        return Outcome(sheet.but(status="dead"), in_plain_sight(sentence(text)))


LIFECYCLE: tuple[type[Action[Any, Any]], ...] = (Approve, SendBack, Kill)
