"""The one place that decides what a member sees of files, uploads and handouts."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Max, Q, QuerySet
from django.shortcuts import get_object_or_404

from campaign.access import member_of, member_where
from campaign.models import Campaign, Membership, User
from casefiles.models import CaseFile, Handout, Holding, Revision, Term, Upload
from casefiles.text.redaction import EVERYTHING, redact
from rules.problems import Forbidden

Chosen = CaseFile.readers.through


def clearances(campaign: Campaign) -> dict[str, int]:
    """By member. Whoever is missing has no active character, and reads at 0."""
    played = campaign.characters.party().exclude(player=None).order_by()
    return dict(played.values_list("player").annotate(Max("clearance")))


@dataclass(frozen=True)
class Reader:
    member: Membership

    @cached_property
    def clearance(self) -> int:
        if self.member.is_gm:
            return EVERYTHING
        return clearances(self.member.campaign).get(self.member.pk, 0)

    @property
    def _everything(self) -> QuerySet[CaseFile]:
        files = CaseFile.objects.filter(campaign=self.member.campaign_id)
        if self.member.user.watched:
            # The GM who is looking could open neither as themselves.
            return files.exclude(audience="private").filter(Q(author=None) | Q(binned_at=None))
        return files

    @property
    def files(self) -> QuerySet[CaseFile]:
        """`readership` is the same rule, seen from a file."""
        member = self.member
        if member.is_gm:
            shared = ~Q(audience="private")
        else:
            shared = (
                Q(audience="table")
                | Q(pk__in=Chosen.objects.filter(membership=member).values("casefile"))
                | Q(pk__in=self._holdings.exclude(handout__file=None).values("handout__file"))
            )
        return self._everything.filter(shared | Q(author=member.user_id), binned_at=None)

    @property
    def own_files(self) -> QuerySet[CaseFile]:
        """Those that they may edit, in the bin or not."""
        own = Q(author=self.member.user_id)
        return self._everything.filter(own | Q(author=None) if self.member.is_gm else own)

    @property
    def as_author(self) -> User | None:
        """Whose their new files and uploads are. A GM's belong to every GM."""
        return None if self.member.is_gm else self.member.user

    def may_edit(self, file: CaseFile) -> bool:
        return file.author_id == self.member.user_id if file.author_id else self.member.is_gm

    def require_editing(self, file: CaseFile) -> CaseFile:
        if not self.may_edit(file):
            raise Forbidden(f"Only {file.author or 'a GM'} can change that, or read its history.")
        return file

    def history_of(self, file: CaseFile) -> QuerySet[Revision]:
        if file.author_id and self.member.user.watched:
            # A note that is shared now may have been private in an earlier version.
            raise Forbidden(f"Only {file.author} can read that note's history.")
        return self.require_editing(file).revisions.all()

    def source_of(self, file: CaseFile) -> str:
        return redact(file.body, EVERYTHING if self.may_edit(file) else self.clearance)

    def terms(self, kind: Term.Kind) -> QuerySet[Term]:
        """Narrow `files` with these: they say nothing of who may open a file."""
        terms = Term.objects.filter(campaign=self.member.campaign_id, kind=kind)
        if self.member.is_gm:
            return terms
        return terms.filter(Q(level__lte=self.clearance) | Q(file__in=self.own_files))

    def files_with(self, kind: Term.Kind, *keys: str) -> QuerySet[CaseFile]:
        found = self.terms(kind).filter(key__in=[key.encode() for key in keys])
        return self.files.filter(pk__in=found.values("file"))

    @property
    def own_uploads(self) -> QuerySet[Upload]:
        uploads = self.member.campaign.uploads.all()
        if self.member.user.watched:
            return uploads.none()
        own = Q(owner=self.member.user_id)
        return uploads.filter(own | Q(owner=None) if self.member.is_gm else own)

    def may_fetch(self, upload: Upload) -> bool:
        """Naming someone else's upload in one's own note gives no right to it."""
        return (
            self.own_uploads.filter(pk=upload.pk).exists()
            or self.files_with(Term.Kind.UPLOAD, upload.pk).filter(author=upload.owner_id).exists()
            or self._holdings.filter(handout__picture=upload).exists()
        )

    @property
    def _holdings(self) -> QuerySet[Holding]:
        return Holding.objects.filter(member=self.member)

    @property
    def handouts(self) -> QuerySet[Handout]:
        handouts = self.member.campaign.handouts.filter(file__binned_at=None)
        return handouts if self.member.is_gm else handouts.filter(holdings__member=self.member)


def readership(file: CaseFile) -> dict[Membership, int | None]:
    """Each member's level in the file, or None if it does not exist for them."""
    chosen = {
        *file.readers.values_list("pk", flat=True),
        *Holding.objects.filter(handout__file=file).values_list("member", flat=True),
    }
    cleared = clearances(file.campaign)

    def level(member: Membership) -> int | None:
        if file.binned_at:
            return None
        if member.user_id == file.author_id or (member.is_gm and file.audience != "private"):
            return EVERYTHING
        may_open = file.audience == "table" or member.pk in chosen
        return cleared.get(member.pk, 0) if may_open else None

    return {member: level(member) for member in file.campaign.members.select_related("user")}


def reader_of(user: User, campaign_id: str) -> Reader:
    return Reader(member_of(user, campaign_id))


def file_in(reader: Reader, file_id: str) -> CaseFile:
    """One that they can open, or one in their own bin."""
    files = (reader.files | reader.own_files).select_related("author")
    file = get_object_or_404(files, pk=file_id)
    file.campaign = reader.member.campaign
    return file


def file_for(user: User, file_id: str) -> tuple[CaseFile, Reader]:
    reader = Reader(member_where(user, files=file_id))
    return file_in(reader, file_id), reader
