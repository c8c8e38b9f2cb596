from django.http import HttpResponse
from django.shortcuts import redirect

from campaign.web.pages import PageRequest, acts
from sessions.recaps.commands import redraft


@acts
def draft(request: PageRequest, session_id: str) -> HttpResponse:
    return redirect(redraft(request.user, session_id)[0])
