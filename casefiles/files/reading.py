"""Files as the pages and the API show them."""

from datetime import datetime
from typing import Any, NotRequired, get_args

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from typing_extensions import TypedDict

from campaign.models import Membership
from campaign.prepared import prepared
from campaign.web.paging import PAGE_SIZE, cut_to_size
from casefiles.access import Reader, clearances, readership
from casefiles.files.bodies import FileFilter, Shelf
from casefiles.files.linking import Target, backlinks
from casefiles.files.rendering import Rendered
from casefiles.models import CaseFile, Holding, Notice, Term
from casefiles.text.links import name_key
from casefiles.text.redaction import clearances_needed
from casefiles.uploads.reading import UploadView, upload_view

LISTED = ("campaign", "title", "kind", "tags", "audience", "author__username")
SHELVES = get_args(Shelf)


class FileSummary(TypedDict):
    id: str
    campaign: str
    title: str
    kind: str
    tags: list[str]
    audience: str
    author: str | None
    editable: bool


class ListedFile(FileSummary):
    new: bool
    handed_out: bool
    """Only a GM is told."""


class CaseFileView(FileSummary):
    """Only those who may edit it are told of its versions, which would betray hidden edits."""

    body: str
    html: str
    links: list[Target]
    backlinks: list[Target]
    uploads: list[UploadView]
    aliases: NotRequired[list[str]]
    readers: NotRequired[list[str]]
    version: NotRequired[int]
    updated_at: NotRequired[datetime]
    binned: NotRequired[bool]


class ReaderView(TypedDict):
    member: str
    username: str
    clearance: int
    can_open: bool
    holds_handout: bool
    passages_read: int
    passages: int


def file_summary(file: CaseFile, reader: Reader) -> FileSummary:
    knows_all = reader.member.is_gm or reader.may_edit(file)
    return {
        "id": file.pk,
        "campaign": file.campaign_id,
        "title": file.title,
        "kind": file.kind,
        "tags": file.tags,
        "audience": file.audience if knows_all or file.audience == "table" else "players",
        "author": file.author.username if file.author else None,
        "editable": reader.may_edit(file),
    }


def file_view(file: CaseFile, reader: Reader) -> CaseFileView:
    text, editable = Rendered.of(reader, reader.source_of(file)), reader.may_edit(file)
    named = text.document.uploads
    uploads = (
        file.campaign.uploads.filter(pk__in=named, owner=file.author_id).order_by("created_at")
        if named
        else ()
    )
    view: CaseFileView = {
        **file_summary(file, reader),  # type: ignore[typeddict-item]
        "body": file.body if editable else text.markdown,
        "html": text.html,
        "links": sorted({to["id"]: to for to in text.targets.values()}.values(), key=_by_name),
        "backlinks": backlinks(reader, file),
        "uploads": [upload_view(upload) for upload in uploads],
    }
    if editable:
        view["aliases"] = file.aliases
        view["readers"] = (
            [str(each) for each in file.readers.select_related("user")]
            if file.audience == "players"
            else []
        )
        view["version"] = file.version
        view["updated_at"] = file.updated_at
        view["binned"] = file.binned_at is not None
    return view


def _by_name(target: Target) -> str:
    return target["name"].casefold()


@prepared
def _page_of(
    member: Membership, kind: str, tag: bytes, shelf: int, start: int
) -> QuerySet[Any, Any]:
    return _marked(member, _filtered(Reader(member), kind, tag, SHELVES[shelf]))[
        start : start + PAGE_SIZE + 1
    ]


@prepared
def _unread(member: Membership, limit: int) -> QuerySet[CaseFile]:
    notices = Notice.objects.filter(member=member)
    noticed = Subquery(notices.filter(file=OuterRef("pk")).values("at"))
    files = Reader(member).among(notices).select_related("author").only(*LISTED)
    return files.order_by(noticed.desc(), "sort_key")[:limit]


def listed(reader: Reader, wanted: FileFilter) -> tuple[list[ListedFile], int | None]:
    """A page of them by title, and where the next page starts."""
    tag, shelf = name_key(wanted.tag).encode(), SHELVES.index(wanted.shelf)
    found = _page_of(reader.member, wanted.kind or "", tag, shelf, wanted.offset)
    files, more = cut_to_size(found, wanted.offset)
    return [_listed(file, reader) for file in files], more


def unread(reader: Reader, limit: int) -> list[FileSummary]:
    """Newest first."""
    return [file_summary(file, reader) for file in _unread(reader.member, limit)]


@prepared
def _notices(member: Membership, file_id: str) -> QuerySet[Notice]:
    return Notice.objects.filter(member=member, file=file_id)


def mark_read(reader: Reader, file: CaseFile) -> None:
    # Looking first spares SQLite a write lock for each page read.
    for notice in () if reader.member.user.watched else _notices(reader.member, file.pk):
        notice.delete()


def _filtered(reader: Reader, kind: str, tag: bytes, shelf: str) -> QuerySet[CaseFile]:
    files = reader.own_files.exclude(binned_at=None) if shelf == "bin" else reader.files
    held = Holding.objects.filter(handout__campaign=reader.member.campaign_id)
    shelves = {
        "new": Q(pk__in=Notice.objects.filter(member=reader.member).values("file")),
        "notes": ~Q(author=None),
        "shared": Q(audience__in=["table", "players"]) | Q(pk__in=held.values("handout__file")),
    }
    files = files.filter(shelves.get(shelf, Q()))
    if kind:
        files = files.filter(kind=kind)
    if tag:
        tagged = reader.terms(Term.Kind.TAG).filter(key=tag)
        files = files.filter(pk__in=tagged.values("file"))
    return files.select_related("author").only(*LISTED).order_by("sort_key", "pk")


def _marked(member: Membership, files: QuerySet[CaseFile]) -> QuerySet[CaseFile]:
    return files.annotate(
        is_new=Exists(Notice.objects.filter(member=member, file=OuterRef("pk"))),
        is_held=Exists(Holding.objects.filter(handout__file=OuterRef("pk"))),
    )


def _listed(file: CaseFile, reader: Reader) -> ListedFile:
    handed_out = reader.member.is_gm and vars(file)["is_held"]
    return {**file_summary(file, reader), "new": vars(file)["is_new"], "handed_out": handed_out}


def who_reads(file: CaseFile) -> list[ReaderView]:
    """For the GM: each player, and how many of the barred passages they can read."""
    bars = clearances_needed(file.body)
    cleared = clearances(file.campaign)
    holders = set(Holding.objects.filter(handout__file=file).values_list("member", flat=True))
    return [
        {
            "member": member.pk,
            "username": member.user.username,
            "clearance": cleared.get(member.pk, 0),
            "can_open": level is not None,
            "holds_handout": member.pk in holders,
            "passages_read": sum(level is not None and needed <= level for needed in bars),
            "passages": len(bars),
        }
        for member, level in readership(file).items()
        if not member.is_gm
    ]
