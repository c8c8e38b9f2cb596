from django.http import HttpResponse

from campaign.log.reading import entry_view
from campaign.web.pages import PageRequest, asks_then_acts, dialog, receipt
from campaign.web.posted import Posted
from sessions.undo import commands


@asks_then_acts
def undo(request: PageRequest, entry_id: str) -> HttpResponse:
    if request.method == "POST":
        undos, gm = commands.undo(request.user, entry_id, Posted(request.POST))
        return receipt(request, gm, undos[-1])
    entries, dependants, gm = commands.preview(request.user, entry_id)
    return dialog(
        request,
        "Undo",
        templates=["sessions/undo.html"],
        event=[entry_view(entry, gm) for entry in reversed(entries) if entry not in dependants],
        dependants=[entry_view(entry, gm) for entry in reversed(dependants)],
    )
