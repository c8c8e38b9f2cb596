"""Reading files, and sharing and binning them."""

from typing import get_args

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET

from campaign.members.commands import members_of
from campaign.web.pages import PageRequest, acknowledge, acts, asks_then_acts, dialog
from campaign.web.paging import Paged
from campaign.web.posted import Posted
from casefiles.access import file_for, reader_of
from casefiles.files import commands, history, reading
from casefiles.files.bodies import FileFilter
from casefiles.files.rendering import Rendered
from casefiles.models.files import FileKind
from casefiles.text.redaction import has_unclosed_secret


@require_GET
def files(request: PageRequest, campaign_id: str) -> HttpResponse:
    reader, wanted = reader_of(request.user, campaign_id), Posted(request.GET).read(FileFilter)
    found, more = reading.listed(reader, wanted)
    context = {"files": found, "more": more, "wanted": wanted, "kinds": get_args(FileKind)}
    return render(request, "casefiles/files.html", {"member": reader.member, **context})


@require_GET
def show(request: PageRequest, file_id: str) -> HttpResponse:
    file, reader = file_for(request.user, file_id)
    reading.mark_read(reader, file)
    readers = reading.who_reads(file) if reader.member.is_gm else []
    handed_out = any(each["holds_handout"] for each in readers)
    context = {
        "member": reader.member,
        "file": {**reading.file_view(file, reader), "handed_out": handed_out},
        "clearance": reader.clearance,
        "readers": readers,
        "unclosed": reader.may_edit(file) and has_unclosed_secret(file.body),
    }
    return render(request, "casefiles/file.html", context)


@asks_then_acts
def share(request: PageRequest, file_id: str) -> HttpResponse:
    if request.method == "POST":
        file, _ = commands.edit_file(request.user, file_id, Posted(request.POST))
        who = {
            "private": "you alone",
            "gm": "the GMs",
            "players": "the players you chose",
            "table": "the whole table",
        }
        return acknowledge(request, f"{file} is now for {who[file.audience]}.")
    file, reader = file_for(request.user, file_id)
    return dialog(
        request,
        "Share",
        templates=["casefiles/share.html"],
        file=reader.require_editing(file),
        players=members_of(reader.member).filter(role="player").exclude(pk=reader.member.pk),
        chosen_players=file.readers.all(),
    )


@require_GET
def versions(request: PageRequest, file_id: str) -> HttpResponse:
    file, reader = file_for(request.user, file_id)
    found, more = history.versions(file, reader, Posted(request.GET).read(Paged).offset)
    context = {"member": reader.member, "file": file, "versions": found, "more": more}
    return render(request, "casefiles/versions.html", context)


@asks_then_acts
def version(request: PageRequest, file_id: str, number: int) -> HttpResponse:
    if request.method == "POST":
        file, _ = commands.restore_version(request.user, file_id, number)
        messages.success(
            request, f"Version {number} is back. The one it replaced is in the history."
        )
        return redirect(file)
    file, reader = file_for(request.user, file_id)
    old = history.version_view(file, reader, number)
    context = {
        "member": reader.member,
        "file": file,
        "version": old,
        "html": Rendered.of(reader, old["body"]).html,
        "lines": list(history.differences(file.body, old["body"])),
    }
    return render(request, "casefiles/version.html", context)


@acts
def bin_file(request: PageRequest, file_id: str) -> HttpResponse:
    reader = commands.bin_file(request.user, file_id)
    messages.success(request, "It is in the bin, and can be taken out again.")
    return redirect("files", reader.member.campaign_id)


@acts
def unbin(request: PageRequest, file_id: str) -> HttpResponse:
    return redirect(commands.unbin_file(request.user, file_id)[0])


@acts
def shred(request: PageRequest, file_id: str) -> HttpResponse:
    reader = commands.shred_file(request.user, file_id)
    return redirect(reverse("files", args=[reader.member.campaign_id]) + "?shelf=bin")
