"""The page on which a file is written."""

from typing import Any, get_args

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_POST
from django_htmx.http import retarget

from campaign.web.pages import PageRequest, asks_then_acts
from campaign.web.posted import Posted
from casefiles.access import Reader, file_for, reader_of
from casefiles.files import commands
from casefiles.files.bodies import Preview, Typed
from casefiles.files.history import differences
from casefiles.files.linking import completions
from casefiles.files.rendering import Rendered
from casefiles.models.files import FileKind
from casefiles.text.links import written
from casefiles.text.redaction import EVERYTHING, has_unclosed_secret, redact
from rules.problems import Refusal


@asks_then_acts
def new(request: PageRequest, campaign_id: str) -> HttpResponse:
    if request.method == "POST":
        return redirect(commands.create_file(request.user, campaign_id, Posted(request.POST))[0])
    kind = request.GET.get("kind", "note")
    body = commands.containment_report() if kind == "anomaly" else ""
    blank = {"title": request.GET.get("title", ""), "kind": kind, "body": body}
    return _editor(request, reader_of(request.user, campaign_id), blank)


@asks_then_acts
def edit(request: PageRequest, file_id: str) -> HttpResponse:
    if request.method == "GET":
        file, reader = file_for(request.user, file_id)
        return _editor(request, reader, reader.require_editing(file))
    try:
        return redirect(commands.edit_file(request.user, file_id, Posted(request.POST))[0])
    except Refusal as refusal:
        if refusal.code != "stale":
            raise
    file, mine = commands.set_aside(request.user, file_id, Posted(request.POST))
    context = {
        "file": file,
        "theirs": file.revisions.get(number=file.version),
        "lines": list(differences(file.body, mine["body"])),
    }
    return retarget(render(request, "casefiles/editor.html#clash", context), "#clash")


def _editor(request: PageRequest, reader: Reader, file: Any) -> HttpResponse:
    context = {
        "member": reader.member,
        "file": file,
        "kinds": get_args(FileKind),
        "levels": range(EVERYTHING),
        "report": commands.containment_report(),
    }
    return render(request, "casefiles/editor.html", context)


@require_POST
def preview(request: PageRequest, campaign_id: str) -> HttpResponse:
    reader, asked = reader_of(request.user, campaign_id), Posted(request.POST).read(Preview)
    context = {
        "html": Rendered.of(reader, redact(asked.body, asked.level)).html,
        "unclosed": has_unclosed_secret(asked.body),
    }
    return render(request, "casefiles/parts.html#text", context)


@require_GET
def link_names(request: PageRequest, campaign_id: str) -> HttpResponse:
    reader = reader_of(request.user, campaign_id)
    found = completions(reader, Posted(request.GET).read(Typed).q)
    offered = [{**target, "link": written(target["name"])} for target in found]
    return render(request, "casefiles/editor.html#names", {"offered": offered})
