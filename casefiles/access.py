"""The one place that decides what a member sees of files, uploads and handouts."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import or_
from typing import Any

from django.db.models import Exists, Max, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from campaign.access import member_of, member_where
from campaign.models import Campaign, Membership, User
from campaign.prepared import found, prepared
from casefiles.models import CaseFile, Handout, Holding, Notice, Revision, Term, Upload
from casefiles.text.redaction import EVERYTHING, redact
from characters.models import Character
from rules.problems import Forbidden

Chosen = CaseFile.readers.through


def _cleared(campaign_id: str) -> QuerySet[Any, Any]:
    """Each member with an active character, and the highest clearance among those."""
    played = Character.objects.filter(campaign=campaign_id).party().exclude(player=None)
    return played.order_by().values_list("player").annotate(level=Max("clearance"))


_clearances = prepared(_cleared)


def clearances(campaign: Campaign) -> dict[str, int]:
    """By member. Whoever is missing reads at 0."""
    return dict(_clearances(campaign.pk))


@dataclass(frozen=True)
class Reader:
    member: Membership

    @cached_property
    def clearance(self) -> int:
        if self.member.is_gm:
            return EVERYTHING
        return clearances(self.member.campaign).get(self.member.pk, 0)

    def _unwatched(self, files: QuerySet[CaseFile]) -> QuerySet[CaseFile]:
        if self.member.user.watched:
            # The GM who is looking could open neither as themselves.
            return files.exclude(audience="private").filter(Q(author=None) | Q(binned_at=None))
        return files

    def _openable(self, files: QuerySet[CaseFile]) -> QuerySet[CaseFile]:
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
        return self._unwatched(files).filter(shared | Q(author=member.user_id), binned_at=None)

    @property
    def files(self) -> QuerySet[CaseFile]:
        return self._openable(CaseFile.objects.filter(campaign=self.member.campaign_id))

    @property
    def own_files(self) -> QuerySet[CaseFile]:
        """Those that they may edit, in the bin or not."""
        files, own = (
            CaseFile.objects.filter(campaign=self.member.campaign_id),
            Q(author=self.member.user_id),
        )
        return self._unwatched(files).filter(own | Q(author=None) if self.member.is_gm else own)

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

    def level_in(self, author_id: str | None) -> int:
        """The level at which they read a file by that author."""
        return EVERYTHING if author_id == self.member.user_id else self.clearance

    def source_of(self, file: CaseFile) -> str:
        return redact(file.body, self.level_in(file.author_id))

    def terms(self, kind: Term.Kind) -> QuerySet[Term]:
        """Narrow `files` with these: they say nothing of who may open a file."""
        terms = Term.objects.filter(campaign=self.member.campaign_id, kind=kind)
        if self.member.is_gm:
            return terms
        own = _cleared(self.member.campaign_id).filter(player=self.member).values("level")
        clearance = Coalesce(Subquery(own), 0)
        return terms.filter(Q(level__lte=clearance) | Q(file__in=self.own_files))

    def files_with(self, kind: Term.Kind, keys: Sequence[bytes]) -> QuerySet[CaseFile]:
        return self.among(self.terms(kind).filter(key__in=keys))

    def holding(self, kind: Term.Kind, ranges: Sequence[tuple[bytes, bytes]]) -> QuerySet[CaseFile]:
        """By title, those with a term in every one of the ranges."""
        found = [self.terms(kind).filter(key__range=keys) for keys in ranges]
        files = self.among(found[0]) if found else self.files
        for also in found[1:]:
            files = files.filter(pk__in=also.values("file"))
        return files.order_by("sort_key", "pk")

    def among(self, rows: QuerySet[Term] | QuerySet[Notice]) -> QuerySet[CaseFile]:
        """The files of rows that are already the campaign's. Saying so again would tempt the
        database to go through all of its files."""
        return self._openable(CaseFile.objects.filter(pk__in=rows.values("file")))

    @property
    def own_uploads(self) -> QuerySet[Upload]:
        uploads = self.member.campaign.uploads.all()
        if self.member.user.watched:
            return uploads.none()
        own = Q(owner=self.member.user_id)
        return uploads.filter(own | Q(owner=None) if self.member.is_gm else own)

    def may_fetch(self, upload: Upload) -> bool:
        return bool(_fetchable(self.member, upload.pk, upload.pk.encode(), upload.owner_id))

    @property
    def _holdings(self) -> QuerySet[Holding]:
        return Holding.objects.filter(member=self.member)

    @property
    def handouts(self) -> QuerySet[Handout]:
        handouts = self.member.campaign.handouts.filter(file__binned_at=None)
        return handouts if self.member.is_gm else handouts.filter(holdings__member=self.member)


@prepared
def _fetchable(member: Membership, pk: str, key: bytes, owner: str | None) -> QuerySet[Upload, Any]:
    """Naming someone else's upload in one's own note gives no right to it."""
    reader = Reader(member)
    ways = (
        reader.own_uploads.filter(pk=pk),
        reader.files_with(Term.Kind.UPLOAD, [key]).filter(author=owner),
        Holding.objects.filter(member=member, handout__picture=pk),
    )
    return Upload.objects.filter(reduce(or_, map(Exists, ways)), pk=pk).values_list("pk")


@prepared
def _chosen(file_id: str) -> QuerySet[Any, Any]:
    readers = Chosen.objects.filter(casefile=file_id).values_list("membership")
    return readers.union(Holding.objects.filter(handout__file=file_id).values_list("member"))


@prepared
def _members(campaign_id: str) -> QuerySet[Membership]:
    return Membership.objects.filter(campaign=campaign_id).select_related("user")


def readership(file: CaseFile) -> dict[Membership, int | None]:
    """Each member's level in the file, or None if it does not exist for them."""
    chosen = {member_id for (member_id,) in _chosen(file.pk)}
    cleared = clearances(file.campaign)

    def level(member: Membership) -> int | None:
        if file.binned_at:
            return None
        if member.user_id == file.author_id or (member.is_gm and file.audience != "private"):
            return EVERYTHING
        may_open = file.audience == "table" or member.pk in chosen
        return cleared.get(member.pk, 0) if may_open else None

    return {member: level(member) for member in _members(file.campaign_id)}


def reader_of(user: User, campaign_id: str) -> Reader:
    return Reader(member_of(user, campaign_id))


@prepared
def _one_file(member: Membership, file_id: str) -> QuerySet[CaseFile]:
    reader = Reader(member)
    return (reader.files | reader.own_files).select_related("author").filter(pk=file_id)


def file_in(reader: Reader, file_id: str) -> CaseFile:
    """One that they can open, or one in their own bin."""
    return found(_one_file(reader.member, file_id))


def file_for(user: User, file_id: str) -> tuple[CaseFile, Reader]:
    reader = Reader(member_where(user, files=file_id))
    return file_in(reader, file_id), reader
