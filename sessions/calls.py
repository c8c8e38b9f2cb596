"""Called rolls, gathered for the GM screen."""

from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Any

from django.db.models import QuerySet
from typing_extensions import TypedDict

from campaign.log.reading import EntryView, entries_for, entry_view
from campaign.models import Entry, Membership
from campaign.prepared import prepared

LINGERS_FOR = 8
"""How many entries later the results of a call make way for the log."""
MOST_ANSWERS = 60


class Gathered(TypedDict):
    id: str
    text: str
    blind: bool
    waiting: list[Mapping[str, Any]]
    answers: list[dict[str, Any]]


@prepared
def _answers(gm: Membership) -> QuerySet[Entry]:
    return entries_for(gm).filter(action="answer").order_by("-position")[:MOST_ANSWERS]


def gathered_calls(
    gm: Membership, sheets: Sequence[Mapping[str, Any]], newest: Sequence[EntryView]
) -> list[Gathered]:
    """Each call that someone has yet to answer, and one that has just been, with all results."""
    calls: dict[str, Gathered] = {}
    for sheet in sheets:
        for call in sheet["calls"]:
            new = _gathering(call["id"], call["text"], blind=call["blind"])
            calls.setdefault(call["id"], new)["waiting"].append(sheet)
    if last := _just_answered(newest):
        calls.setdefault(last["call"], _gathering(last["call"], last["asked"]))
    for entry in reversed(_answers(gm)) if calls else ():
        answer = entry_view(entry, gm)
        if not answer["undone"] and (gathered := calls.get(answer["result"]["call"])):
            gathered["answers"].append(answer["result"])
    return list(calls.values())


def _gathering(call_id: str, text: str, *, blind: bool = False) -> Gathered:
    return {"id": call_id, "text": text, "blind": blind, "waiting": [], "answers": []}


def _just_answered(newest: Sequence[EntryView]) -> dict[str, Any] | None:
    standing = (entry for entry in newest[:LINGERS_FOR] if not entry["undone"])
    lately = takewhile(lambda e: e["action"] not in ("start_session", "end_session"), standing)
    return next((entry["result"] for entry in lately if entry["action"] == "answer"), None)
