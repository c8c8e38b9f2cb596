from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from blackfile.search.finding import Search, find
from campaign.access import member_of
from campaign.web.pages import PageRequest
from campaign.web.posted import Posted

HEADINGS = {"file": "Files", "character": "Characters", "prep": "Your prep", "entry": "The log"}


@require_GET
def search(request: PageRequest, campaign_id: str) -> HttpResponse:
    member, asked = member_of(request.user, campaign_id), Posted(request.GET).read(Search)
    hits, more = find(member, asked)
    context = {"member": member, "search": asked, "hits": hits, "more": more, "headings": HEADINGS}
    return render(request, "search/search.html", context)
