from django.http import HttpResponse

from campaign.access import member_of
from campaign.chat import commands
from campaign.web.pages import PageRequest, acts, asks_then_acts, dialog, receipt
from campaign.web.posted import Posted
from rules.inputs import Given


@asks_then_acts
def say(request: PageRequest, campaign_id: str) -> HttpResponse:
    if request.method == "POST":
        # The Enter key says neither Say nor Roll.
        text = request.POST.get("text", "")
        if "guess" in request.POST and commands.is_only_dice(text):
            entry, member = commands.roll_dice(
                request.user, campaign_id, Given({"expression": text})
            )
        else:
            entry, member = commands.say(request.user, campaign_id, Posted(request.POST))
        return receipt(request, member, entry)
    member = member_of(request.user, campaign_id)
    return dialog(
        request,
        "Whisper",
        commands.Say,
        context=member,
        values=request.GET.dict(),
        templates=["log/whisper.html"],
        member=member,
    )


@acts
def dice(request: PageRequest, campaign_id: str) -> HttpResponse:
    entry, member = commands.roll_dice(request.user, campaign_id, Posted(request.POST))
    return receipt(request, member, entry)
