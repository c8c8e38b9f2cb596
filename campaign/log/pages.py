from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from campaign.access import member_of
from campaign.live.streams import open_stream
from campaign.log.reading import recent
from campaign.web.pages import PageRequest

PAGE_SIZE = 100


@require_GET
def log(request: PageRequest, campaign_id: str) -> HttpResponse:
    member = member_of(request.user, campaign_id)
    entries = recent(member, PAGE_SIZE + 1, request.GET.get("before", ""))
    older = entries[PAGE_SIZE - 1]["id"] if len(entries) > PAGE_SIZE else None
    context = {"member": member, "entries": entries[:PAGE_SIZE], "older": older}
    return render(request, "log/log.html", context)


@require_GET
def stream(request: PageRequest, campaign_id: str) -> StreamingHttpResponse:
    member = member_of(request.user, campaign_id)
    return open_stream(request, member, session_key=request.session.session_key)
