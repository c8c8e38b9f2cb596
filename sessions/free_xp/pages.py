from django.http import HttpResponse

from campaign.access import member_of
from campaign.web.pages import PageRequest, acknowledge, acts
from rules.phrases import counted, listed
from sessions.free_xp import commands


@acts
def spread(request: PageRequest, campaign_id: str) -> HttpResponse:
    entries = commands.spread(request.user, campaign_id)
    message = f"Free XP is spread for {counted(len(entries), 'character')}."
    if left := commands.unplaced(member_of(request.user, campaign_id)):
        names = listed(holder["name"] for holder in left)
        message += f" {names} used nothing: mark something as used on the sheet first."
    return acknowledge(request, message)
