from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaign.access import gm_of
from campaign.campaigns.reading import clock_view
from campaign.web.pages import PageRequest, asks_then_acts, dialog, receipt
from campaign.web.posted import Posted
from characters.withheld.commands import waiting
from sessions.free_xp.commands import unplaced
from sessions.models import Session
from sessions.schedule.reading import is_near, planned_sessions
from sessions.sessions import ending, starting


@asks_then_acts
def start(request: PageRequest, campaign_id: str) -> HttpResponse:
    gm = gm_of(request.user, campaign_id)
    if request.method == "POST":
        entry = starting.start_now(gm.user, campaign_id, Posted(request.POST))
        return receipt(request, gm, entry)
    return dialog(
        request,
        f"Start session {gm.campaign.sessions_ended + 1}",
        starting.StartNow,
        templates=["sessions/start.html"],
        context=gm.campaign,
        unplaced=unplaced(gm),
        now=timezone.now(),
        planned=(planned := planned_sessions(gm)),
        tonight=next((each for each in planned if is_near(each)), None),
    )


@asks_then_acts
def end(request: PageRequest, session_id: str) -> HttpResponse:
    session = get_object_or_404(Session, pk=session_id)
    gm = gm_of(request.user, session.campaign_id)
    if request.method == "POST":
        entry = ending.end_session(gm.user, session_id, Posted(request.POST))
        return receipt(request, gm, entry)
    unsettled = gm.campaign.characters.filter(status="active", waits_on_gm=True)
    return dialog(
        request,
        f"End session {session.number}",
        ending.End,
        context=gm.campaign,
        values={"pace": clock_view(gm.campaign)["pace"]},
        templates=["sessions/end.html"],
        campaign=gm.campaign,
        blind_rolls=waiting(gm),
        unsettled=list(unsettled.values_list("name", flat=True)),
    )
