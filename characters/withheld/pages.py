from django.http import HttpResponse

from campaign.web.pages import PageRequest, acts, receipt
from characters.withheld import commands


@acts
def decide(request: PageRequest, roll_id: str, verdict: commands.Verdict) -> HttpResponse:
    entry, member = commands.decide(request.user, roll_id, verdict)
    return receipt(request, member, entry)
