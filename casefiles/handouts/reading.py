from datetime import datetime

from django.db.models import Max, Prefetch, QuerySet
from typing_extensions import TypedDict

from campaign.web.paging import sliced
from casefiles.access import Reader
from casefiles.models import Handout, Holding
from casefiles.uploads.reading import UploadView, upload_view


class HolderView(TypedDict):
    username: str
    seen: bool


class HandoutView(TypedDict):
    id: str
    title: str
    file: str | None
    picture: UploadView | None
    shown_at: datetime
    holders: list[HolderView]
    """For a player, only themselves."""


def _known(reader: Reader) -> QuerySet[Handout]:
    member = reader.member
    holdings = Holding.objects.select_related("member__user").order_by("member__created_at")
    return (
        reader.handouts.select_related("file", "picture")
        .prefetch_related(
            Prefetch("holdings", holdings if member.is_gm else holdings.filter(member=member))
        )
        .annotate(shown_at=Max("holdings__shown_at"))
        .filter(shown_at__isnull=False)
        .order_by("-shown_at", "pk")
    )


def _view(handout: Handout) -> HandoutView:
    holdings = handout.holdings.all()
    return {
        "id": handout.pk,
        "title": str(handout),
        "file": handout.file_id,
        "picture": upload_view(handout.picture) if handout.picture else None,
        "shown_at": max(holding.shown_at for holding in holdings),
        "holders": [{"username": str(each.member), "seen": each.seen} for each in holdings],
    }


def handout_view(handout: Handout, reader: Reader) -> HandoutView:
    return _view(_known(reader).get(pk=handout.pk))


def collection(reader: Reader, offset: int) -> tuple[list[HandoutView], int | None]:
    """Newest first."""
    page = sliced(_known(reader).defer("file__body"), offset)
    return [_view(handout) for handout in page.rows], page.next_offset


def waiting(reader: Reader) -> Holding | None:
    """The newest that they have not put away."""
    unseen = Holding.objects.filter(member=reader.member, seen=False, handout__in=reader.handouts)
    return unseen.select_related("handout__file").order_by("-shown_at").first()
