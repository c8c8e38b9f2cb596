"""Files as the pages and the API show them."""

from datetime import datetime
from typing import NotRequired

from django.db.models import Exists, OuterRef, Q, QuerySet
from typing_extensions import TypedDict

from campaign.web.paging import Slice, sliced
from casefiles.access import Reader, clearances, readership
from casefiles.files.bodies import FileFilter
from casefiles.files.linking import Target, backlinks
from casefiles.files.rendering import Rendered
from casefiles.models import CaseFile, Holding, Notice, Term
from casefiles.text.links import name_key
from casefiles.text.redaction import clearances_needed
from casefiles.uploads.reading import UploadView, upload_view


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
    uploads = file.campaign.uploads.filter(pk__in=text.document.uploads, owner=file.author_id)
    view: CaseFileView = {
        **file_summary(file, reader),  # type: ignore[typeddict-item]
        "body": file.body if editable else text.markdown,
        "html": text.html,
        "links": sorted({to["id"]: to for to in text.targets.values()}.values(), key=_by_name),
        "backlinks": backlinks(reader, file),
        "uploads": [upload_view(upload) for upload in uploads.order_by("created_at")],
    }
    if editable:
        readers = file.readers.values_list("user__username", flat=True)
        view["aliases"] = file.aliases
        view["readers"] = list(readers) if file.audience == "players" else []
        view["version"] = file.version
        view["updated_at"] = file.updated_at
        view["binned"] = file.binned_at is not None
    return view


def _by_name(target: Target) -> str:
    return target["name"].casefold()


def listed(reader: Reader, wanted: FileFilter) -> tuple[list[ListedFile], int | None]:
    """A page of them by title, and where the next page starts."""
    page: Slice[CaseFile] = sliced(_marked(reader, _filtered(reader, wanted)), wanted.offset)
    return [_listed(file, reader) for file in page.rows], page.next_offset


def unread(reader: Reader, limit: int) -> list[FileSummary]:
    """Newest first."""
    files = reader.files.filter(notices__member=reader.member).select_related("author")
    return [file_summary(f, reader) for f in files.defer("body").order_by("-notices__at")[:limit]]


def mark_read(reader: Reader, file: CaseFile) -> None:
    notice = Notice.objects.filter(member=reader.member, file=file)
    # Looking first spares SQLite a write lock for each page read.
    if not reader.member.user.watched and notice.exists():
        notice.delete()


def _filtered(reader: Reader, wanted: FileFilter) -> QuerySet[CaseFile]:
    files = reader.own_files.exclude(binned_at=None) if wanted.shelf == "bin" else reader.files
    held = Holding.objects.filter(handout__campaign=reader.member.campaign_id)
    shelves = {
        "new": Q(pk__in=Notice.objects.filter(member=reader.member).values("file")),
        "notes": ~Q(author=None),
        "shared": Q(audience__in=["table", "players"]) | Q(pk__in=held.values("handout__file")),
    }
    files = files.filter(shelves.get(wanted.shelf, Q()))
    if wanted.kind:
        files = files.filter(kind=wanted.kind)
    if wanted.tag:
        tagged = reader.terms(Term.Kind.TAG).filter(key=name_key(wanted.tag).encode())
        files = files.filter(pk__in=tagged.values("file"))
    return files.select_related("author").defer("body").order_by("sort_key", "pk")


def _marked(reader: Reader, files: QuerySet[CaseFile]) -> QuerySet[CaseFile]:
    return files.annotate(
        is_new=Exists(Notice.objects.filter(member=reader.member, file=OuterRef("pk"))),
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
