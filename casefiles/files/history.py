"""A file's versions, which only those who may edit it can see."""

from collections.abc import Iterator
from datetime import datetime
from difflib import unified_diff
from typing import NamedTuple

from django.shortcuts import get_object_or_404
from typing_extensions import TypedDict

from campaign.web.paging import sliced
from casefiles.access import Reader
from casefiles.models import CaseFile, Revision

# Comparing takes time by the square of the lines.
MOST_LINES_COMPARED = 1500


class VersionSummary(TypedDict):
    number: int
    title: str
    saved_by: str
    saved_at: datetime
    remark: str
    current: bool


class VersionView(VersionSummary):
    kind: str
    body: str
    tags: list[str]
    aliases: list[str]


class ChangedLine(NamedTuple):
    sign: str
    text: str


def _summary(revision: Revision, file: CaseFile) -> VersionSummary:
    return {
        "number": revision.number,
        "title": revision.title,
        "saved_by": revision.saved_by,
        "saved_at": revision.saved_at,
        "remark": revision.remark,
        "current": revision.number == file.version,
    }


def versions(
    file: CaseFile, reader: Reader, offset: int
) -> tuple[list[VersionSummary], int | None]:
    """Newest first."""
    page = sliced(reader.history_of(file).defer("body").order_by("-number"), offset)
    return [_summary(revision, file) for revision in page.rows], page.next_offset


def version_view(file: CaseFile, reader: Reader, number: int) -> VersionView:
    old = get_object_or_404(reader.history_of(file), number=number)
    return {
        **_summary(old, file),
        "kind": old.kind,
        "body": old.body,
        "tags": old.tags,
        "aliases": old.aliases,
    }


def differences(before: str, after: str) -> Iterator[ChangedLine]:
    old, new = before.splitlines(), after.splitlines()
    if len(old) + len(new) > MOST_LINES_COMPARED * 2:
        yield ChangedLine("@", "These are too long to compare.")
        return
    for line in list(unified_diff(old, new, n=1, lineterm=""))[3:]:
        yield ChangedLine(line[0], "…" if line[0] == "@" else line[1:])
