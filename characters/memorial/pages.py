from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from campaign.access import member_of
from campaign.web.pages import PageRequest
from characters.memorial.reading import memorial


@require_GET
def wall(request: PageRequest, campaign_id: str) -> HttpResponse:
    member = member_of(request.user, campaign_id)
    context = {"member": member, "fallen": memorial(member)}
    return render(request, "characters/memorial.html", context)
