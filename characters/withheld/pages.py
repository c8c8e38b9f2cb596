from django.http import HttpResponse
from django.shortcuts import render

from campaign.web.pages import PageRequest, acts, receipt
from campaign.web.posted import Posted
from characters.withheld import commands


@acts
def decide(request: PageRequest, roll_id: str, verdict: commands.Verdict) -> HttpResponse:
    entry, member = commands.decide(request.user, roll_id, verdict)
    return receipt(request, member, entry)


@acts
def decide_on_many(request: PageRequest, campaign_id: str) -> HttpResponse:
    entries = commands.decide_on_many(request.user, campaign_id, Posted(request.POST))
    return render(request, "characters/receipts.html", {"entries": entries})
