"""The steps of a change to a file. The caller holds the campaign's lock."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.db.models import Max
from django.utils import timezone

from campaign.live.nudges import nudge
from campaign.models import Campaign, Membership, User
from campaign.web.idempotency import forget_replies
from campaign.words import words_in
from casefiles.access import Reader, readership
from casefiles.files.indexing import index
from casefiles.models import CaseFile, Holding, Notice, Revision
from casefiles.text.redaction import redact
from rules.problems import Refusal

MAX_FILES = 20_000
LONGEST_SORT_KEY = 1000
"""Postgres cannot index a row of more than about 2,700 bytes."""


def require_room(campaign: Campaign, author: User | None) -> None:
    if campaign.files.filter(author=author).count() >= MAX_FILES:
        raise Refusal("too_many", f"You can have {MAX_FILES:,} files here, counting the bin.")


def keep(file: CaseFile, content: Mapping[str, Any], by: str, remark: str = "") -> Revision:
    """Put a version in the history, without making it the file's."""
    last = file.revisions.aggregate(last=Max("number"))["last"] or 0
    whole = file.content | dict(content)
    return file.revisions.create(number=last + 1, saved_by=by, remark=remark, **whole)


def write(file: CaseFile, content: Mapping[str, Any], by: str, remark: str = "") -> None:
    if file.version and file.content == file.content | dict(content):
        return
    for field, value in content.items():
        setattr(file, field, value)
    file.sort_key = sort_key(file.title)
    file.updated_at = timezone.now()
    if file._state.adding:
        file.version = 1
        file.save()
        file.revisions.create(number=1, saved_by=by, remark=remark, **file.content)
    else:
        file.version = keep(file, {}, by, remark).number
        file.save()
    index(file)


def reason_to_keep(file: CaseFile, remark: str) -> str:
    """Why a job that saves under this remark must not overwrite the file, if it must not.

    That could lose an edit, or show players what nobody has checked.
    """
    if file.binned_at:
        return "It is in the bin"
    if file.audience != "gm" or Holding.objects.filter(handout__file=file).exists():
        return "It is shared with players"
    if file.revisions.get(number=file.version).remark != remark:
        return "It has been edited here"
    return ""


def sort_key(title: str) -> bytes:
    """SCP-49 comes before SCP-173."""
    words = (word.zfill(9) if word.isdigit() else word for word in words_in(title))
    return " ".join(words).encode()[:LONGEST_SORT_KEY]


@contextmanager
def telling(file: CaseFile, actor: Membership) -> Iterator[None]:
    """Only those for whom the file comes to read differently learn that anything happened."""
    before = {} if file._state.adding else _as_read(file)
    yield
    after = _as_read(file)
    changed = [member for member in before | after if before.get(member) != after.get(member)]
    told = [member for member in changed if member in after and member != actor]
    Notice.objects.filter(file=file, member__in=changed).delete()
    Notice.objects.bulk_create(Notice(file=file, member=member) for member in told)
    for member in before.keys() - after.keys():
        forget_replies(member.user_id)
    editors = [member for member in after if Reader(member).may_edit(file)]
    nudge(file.campaign_id, {*changed, *editors})


def _as_read(file: CaseFile) -> dict[Membership, object]:
    levels = {member: level for member, level in readership(file).items() if level is not None}
    texts = {level: redact(file.body, level) for level in set(levels.values())}
    return {member: (file.title, file.kind, file.tags, texts[at]) for member, at in levels.items()}
