import hashlib
from collections.abc import Mapping
from typing import Any

from django.core.files.base import ContentFile
from django.db.models import Sum

from campaign.access import locked_member, member_of
from campaign.live.nudges import nudge
from campaign.models import Campaign, User
from campaign.web.multipart import sent_file
from casefiles.access import Reader
from casefiles.models import Holding, Term, Upload
from casefiles.uploads.contents import LARGEST, Checked, checked
from casefiles.uploads.reading import upload_in
from rules.problems import Forbidden, Refusal

MOST_STORED = 3_000_000_000


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def add_upload(user: User, campaign_id: str, files: Mapping[str, Any]) -> Upload:
    # Decoding is slow, so it happens before the lock is taken; but not for just anyone.
    member_of(user, campaign_id)
    file = sent_file(files)
    content = file.read(LARGEST + 1)
    kept = checked(file.name or "", content)
    with locked_member(user, pk=campaign_id) as member:
        return store(member.campaign, Reader(member).as_author, kept, digest_of(content))


def store(campaign: Campaign, owner: User | None, kept: Checked, digest: str) -> Upload:
    """The same file sent twice is one upload. The caller holds the lock."""
    theirs = campaign.uploads.filter(owner=owner)
    if known := theirs.filter(digest=digest).first():
        return known
    if (theirs.aggregate(used=Sum("size"))["used"] or 0) + len(kept.content) > MOST_STORED:
        raise Refusal("too_many", f"Your uploads here can come to {MOST_STORED // 10**9} GB.")
    upload = Upload(
        campaign=campaign,
        owner=owner,
        name=kept.name,
        media_type=kept.media_type,
        size=len(kept.content),
        digest=digest,
    )
    upload.content.save(f"{campaign.pk}/{upload.pk}", ContentFile(kept.content))
    return upload


def delete_upload(user: User, upload_id: str) -> None:
    """Its content stays on the disk until `tidy` finds that no row names it."""
    with locked_member(user, uploads=upload_id) as member:
        reader = Reader(member)
        upload = upload_in(reader, upload_id)
        if not reader.own_uploads.filter(pk=upload.pk).exists():
            raise Forbidden("Only whoever uploaded that can delete it.")
        using = reader.terms(Term.Kind.UPLOAD).filter(key=upload.pk.encode())
        if file := reader.own_files.filter(pk__in=using.values("file")).first():
            where = "is in the bin, and " if file.binned_at else ""
            raise Refusal("in_use", f"{file} {where}uses it. Take it out of that file first.")
        holdings = Holding.objects.filter(handout__picture=upload).select_related("member")
        nudge(member.campaign_id, (holding.member for holding in holdings))
        upload.delete()
