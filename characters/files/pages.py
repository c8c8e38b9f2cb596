from django.http import Http404, HttpResponse

from campaign.web.pages import PageRequest, asks_then_acts, dialog, receipt
from campaign.web.posted import Posted
from characters.access import character_for, require_control, whole_view
from characters.files.commands import LABELS, FileEdit, edit_file, fingerprint
from characters.files.portraits import portrait_response, set_portrait


@asks_then_acts
def write(request: PageRequest, character_id: str, field: str) -> HttpResponse:
    if request.method == "POST":
        entry, _, member = edit_file(request.user, character_id, Posted(request.POST))
        return receipt(request, member, entry)
    character, member = character_for(request.user, character_id)
    require_control(member, character)
    text = whole_view(character, member).get(field) if field in LABELS else None
    if text is None:
        raise Http404
    return dialog(
        request,
        character.name,
        FileEdit,
        values={field: text},
        templates=["characters/write.html"],
        field=field,
        was=fingerprint(text),
    )


@asks_then_acts
def portrait(request: PageRequest, character_id: str) -> HttpResponse:
    if request.method == "GET":
        return portrait_response(request.user, character_id)
    files = None if "remove" in request.POST else request.FILES
    entry, _, member = set_portrait(request.user, character_id, files)
    return receipt(request, member, entry)
