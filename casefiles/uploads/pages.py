from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_GET

from campaign.web.pages import PageRequest, acknowledge, acts, asks_then_acts
from campaign.web.paging import Paged
from campaign.web.posted import Posted
from casefiles.access import reader_of
from casefiles.uploads import commands, reading


@asks_then_acts
def uploads(request: PageRequest, campaign_id: str) -> HttpResponse:
    if request.method == "POST":
        upload = commands.add_upload(request.user, campaign_id, request.FILES)
        told = {"message": f"{upload} is uploaded.", "markdown": reading.markdown_for(upload)}
        return render(request, "casefiles/uploads.html#receipt", told)
    reader = reader_of(request.user, campaign_id)
    found, more = reading.own_uploads(reader, Posted(request.GET).read(Paged).offset)
    context = {"member": reader.member, "uploads": found, "more": more}
    return render(request, "casefiles/uploads.html", context)


@require_GET
def content(request: PageRequest, upload_id: str) -> HttpResponseBase:
    return reading.download(request, request.user, upload_id)


@acts
def delete(request: PageRequest, upload_id: str) -> HttpResponse:
    commands.delete_upload(request.user, upload_id)
    return acknowledge(request, "Deleted.")
