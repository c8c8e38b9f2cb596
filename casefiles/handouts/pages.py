from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from campaign.access import gm_of
from campaign.members.commands import members_of
from campaign.models import Role
from campaign.web.pages import PageRequest, acknowledge, acts, asks_then_acts, dialog
from campaign.web.paging import Paged
from campaign.web.posted import Posted
from casefiles.access import Reader, reader_of
from casefiles.handouts import commands, reading
from casefiles.uploads.commands import add_upload
from rules.problems import Invalid

RECENT_FILES = 200
RECENT_PICTURES = 60


@require_GET
def handouts(request: PageRequest, campaign_id: str) -> HttpResponse:
    reader = reader_of(request.user, campaign_id)
    found, more = reading.collection(reader, Posted(request.GET).read(Paged).offset)
    context = {"member": reader.member, "handouts": found, "more": more}
    return render(request, "casefiles/handouts.html", context)


@asks_then_acts
def show(request: PageRequest, campaign_id: str) -> HttpResponse:
    gm = gm_of(request.user, campaign_id)
    if request.method == "POST":
        asked = request.POST.copy()
        for name in ("file", "picture"):
            if not asked.get(name):
                asked.pop(name, None)
        if picture := request.FILES.get("upload"):
            if "file" in asked or "picture" in asked:
                raise Invalid.field(None, "Choose one file or one picture.")
            asked["picture"] = add_upload(gm.user, campaign_id, {"file": picture}).pk
        handout, _ = commands.show(gm.user, campaign_id, Posted(asked))
        return acknowledge(request, f"{handout} is on their screens.")
    # Postgres follows an index only if the order names each of its columns.
    files = Reader(gm).files.filter(author=None).order_by("-author_id", "-updated_at").only("title")
    pictures = Reader(gm).own_uploads.filter(media_type__startswith="image/")
    return dialog(
        request,
        "Show a handout",
        commands.Showing,
        context=gm,
        values=request.GET.dict(),
        templates=["casefiles/show.html"],
        players=members_of(gm).filter(role=Role.PLAYER),
        files=files[:RECENT_FILES],
        pictures=pictures.order_by("-created_at", "pk")[:RECENT_PICTURES],
    )


@acts
def take_back(request: PageRequest, handout_id: str) -> HttpResponse:
    commands.take_back(request.user, handout_id, Posted(request.POST))
    return acknowledge(request, "Taken back.")


@acts
def put_away(request: PageRequest, handout_id: str) -> HttpResponse:
    commands.put_away(request.user, handout_id)
    return acknowledge(request, "It is kept with your handouts, under Files.")
