from django.http import HttpResponse
from django.shortcuts import redirect, render

from campaign.access import member_of
from campaign.web.pages import PageRequest, asks_then_acts
from casefiles.vaults import commands


@asks_then_acts
def imports(request: PageRequest, campaign_id: str) -> HttpResponse:
    if request.method == "POST":
        return redirect(commands.start_import(request.user, campaign_id, request.FILES))
    member = member_of(request.user, campaign_id)
    jobs = [commands.import_view(job) for job in commands.imports_of(member)]
    return render(request, "casefiles/imports.html", {"member": member, "imports": jobs})
