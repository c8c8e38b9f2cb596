"""Rolls that the GM calls for. Each game says what can be asked, and how it is answered."""

from abc import abstractmethod
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field
from typing_extensions import TypedDict

from rules.actions import Action, Subject
from rules.concealment import conceal
from rules.fields import Faces, OneOf, complaint
from rules.outcomes import Outcome, SheetT, to_gm, to_owner
from rules.results import Result
from rules.scene import HouseT, Scene
from rules.sheets import Call, Sheet, part, with_part, without_part

BLIND_HELP = "Only you see the result, until you reveal it. A blind roll has no automatic cost."


def _calls(subject: Subject[Sheet, Any]) -> dict[str, str]:
    return {call.id: call.text for call in subject.sheet.calls}


CallId = Annotated[str, OneOf("called roll", _calls)]


class CallView(TypedDict):
    id: str
    text: str
    blind: bool
    chance: float


def call_view(call: Call, chance: float) -> CallView:
    return {"id": call.id, "text": call.text, "blind": call.blind, "chance": chance}


def keep_blind(blind: bool, *costs: int | str) -> None:
    if blind and any(costs):
        raise complaint("A cost would give a blind roll away. Apply it once you reveal it.")


class CallResult(Result):
    call: str


def ask(sheet: SheetT, call: Call) -> Outcome[SheetT]:
    return Outcome(
        sheet.but(calls=with_part(sheet.calls, call, "called rolls")),
        to_owner(f"The GM asks {sheet.name} for {call.text}.", call=call.id),
    )


class AnsweredCall(Result, total=False):
    """Which call was answered, and by whom. Only the GM gets these."""

    call: str
    asked: str
    name: str


class Answer(Action[SheetT, HouseT]):
    key = "answer"
    label = "Answer the call"

    call: CallId
    dice: Faces | None = Field(None, title="Real dice", description="Blank rolls them for you.")

    @abstractmethod
    def roll(self, sheet: SheetT, scene: Scene[HouseT], call: Any) -> Outcome[SheetT]:
        """The roll and, if it fails, its cost."""

    def apply(self, sheet: SheetT, scene: Scene[HouseT]) -> Outcome[SheetT]:
        call = part(sheet.calls, self.call)
        sheet = sheet.but(calls=without_part(sheet.calls, call.id))
        outcome = self.roll(sheet, replace(scene, called=True), call)
        outcome = outcome.telling(to_gm("", call=call.id, asked=call.text, name=sheet.name))
        return conceal(
            outcome, sheet, call.text, "blind" if call.blind else "open", by_gm=scene.by_gm
        )


class WithdrawCall(Action[Sheet, Any]):
    """Stop waiting for a called roll."""

    key = "withdraw_call"
    label = "Withdraw the call"
    gm_only = True

    call: CallId

    def apply(self, sheet: Sheet, scene: Scene[Any]) -> Outcome[Sheet]:
        text = f"The GM no longer asks {sheet.name} for {part(sheet.calls, self.call).text}."
        return Outcome(sheet.but(calls=without_part(sheet.calls, self.call)), to_owner(text))
