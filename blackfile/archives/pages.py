from django.contrib import messages
from django.http import FileResponse, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_GET, require_http_methods

from blackfile.archives.downloads import download
from blackfile.archives.exporting import export_campaign
from blackfile.archives.importing import claim, staged
from blackfile.archives.personal import export_own
from campaign.web.idempotency import once
from campaign.web.multipart import sent_file
from campaign.web.pages import PageRequest, dialog
from campaign.web.rates import ARCHIVES


@require_GET
def export(request: PageRequest, campaign_id: str) -> FileResponse:
    return download(export_campaign, request.user, campaign_id)


@require_GET
def export_mine(request: PageRequest, campaign_id: str) -> FileResponse:
    return download(export_own, request.user, campaign_id)


@require_http_methods(["GET", "POST"])
def import_campaign(request: PageRequest) -> HttpResponse:
    if request.method == "GET":
        return dialog(request, "Import a campaign", templates=["archives/import.html"])
    ARCHIVES.spend(request.user.pk)
    with staged(sent_file(request.FILES)) as campaign:

        def claimed() -> HttpResponse:
            claim(campaign, request.user)
            advice = "Invite your players, and hand each their character from its sheet."
            messages.success(request, f"{campaign} is imported. {advice}")
            return redirect(campaign)

        return once(request, request.user, claimed)
