from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from campaign.access import member_of
from campaign.web.pages import PageRequest
from campaign.web.paging import Whole
from campaign.web.posted import Posted
from characters.memorial.reading import memorial

PAGE_SIZE = 12


@require_GET
def wall(request: PageRequest, campaign_id: str) -> HttpResponse:
    member = member_of(request.user, campaign_id)
    fallen, more = memorial(member, Posted(request.GET).read(Whole).but(limit=PAGE_SIZE))
    context = {"member": member, "fallen": fallen, "more": more}
    return render(request, "characters/memorial.html", context)
