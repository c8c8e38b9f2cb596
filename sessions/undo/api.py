from rest_framework.response import Response
from typing_extensions import TypedDict

from campaign.log.reading import EntryView, entry_view
from campaign.web.api import ApiRequest, Endpoint
from campaign.web.schema import documented
from sessions.undo import commands


class UndoPlanView(TypedDict):
    entries: list[EntryView]
    also: list[str]


class UndoneView(TypedDict):
    entry: EntryView
    entries: list[EntryView]


class UndoEntry(Endpoint):
    @documented(UndoPlanView)
    def get(self, request: ApiRequest, entry_id: str) -> Response:
        """What undoing would take with it, and which of that you must agree to in `also`."""
        entries, dependants, gm = commands.preview(request.user, entry_id)
        views = [entry_view(entry, gm) for entry in entries]
        return Response({"entries": views, "also": [entry.id for entry in dependants]})

    @documented(UndoneView, body=commands.Undo)
    def post(self, request: ApiRequest, entry_id: str) -> Response:
        """Undo an entry whole. If later ones depend on it, the refusal lists them."""
        undos, gm = commands.undo(request.user, entry_id, self.payload)
        views = [entry_view(entry, gm) for entry in undos]
        return Response({"entry": views[-1], "entries": views})
