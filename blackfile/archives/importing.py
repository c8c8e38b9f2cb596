"""An archive is loaded in batches into a campaign that nobody can see, so that no other table
waits for it. Only once all of it has been checked does it get a GM."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import IO, Any

from django.core.files.base import ContentFile
from django.db import IntegrityError, transaction
from django.db.models import Model
from django.utils import timezone

from blackfile.archives import checking
from blackfile.archives.parts import PARTS, Part
from blackfile.archives.reading import Archive, damaged
from campaign.background import breathe
from campaign.models import Campaign, Entry, Membership, Role, User
from casefiles.files.indexing import index
from casefiles.files.writing import sort_key
from casefiles.models import CaseFile, Revision, Upload
from casefiles.uploads.contents import LARGEST
from characters.models import Portrait
from characters.table import Table

ABANDONED_AFTER = timedelta(days=1)
FILES_AT_ONCE = 20

# The parts in which a record's references must already have been read.
REFERS_TO = {
    "portrait_id": "portraits",
    "character_id": "characters",
    "file_id": "files",
    "recap_id": "files",
    **dict.fromkeys(("cause_id", "undoes_id", "entry", "cause"), "log"),
}


@contextmanager
def staged(file: IO[bytes]) -> Iterator[Campaign]:
    """Unless it has been claimed by the end, nothing of it is kept."""
    importer = Importer(Archive(file))
    try:
        yield importer.load()
    finally:
        Campaign.objects.filter(pk__in=importer.seen["campaign"]).exclude(staged_at=None).delete()


@transaction.atomic
def claim(campaign: Campaign, gm: User) -> Membership:
    campaign.staged_at = None
    Table(campaign, None).schedule()
    return Membership.objects.create(campaign=campaign, user=gm, role=Role.GM)


def discard_abandoned_imports() -> None:
    """Those that a crash cut short."""
    Campaign.objects.filter(staged_at__lt=timezone.now() - ABANDONED_AFTER).delete()


class Importer:
    campaign: Campaign

    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        self.seen: dict[str, set[str]] = defaultdict(set)

    def load(self) -> Campaign:
        for part in PARTS:
            for records in self.archive.chunks(part):
                rows = [self._row(part, record) for record in records]
                try:
                    self._save(part, rows)
                except IntegrityError:
                    raise damaged(f"Two records in {part.name}/ clash.") from None
            if not self.seen["campaign"]:
                raise damaged("It holds no campaign.")
        checking.whole(self.campaign)
        return self.campaign

    def _row(self, part: Part, record: Any) -> Model:
        fields = record.model_dump()
        for field, value in fields.items():
            if field in ("id", "subject_id") and value and not self.archive.ids.origin(value):
                raise damaged(f"In {part.name}/, {value} is not an id of the archive's own.")
            if field in REFERS_TO and value and value not in self.seen[REFERS_TO[field]]:
                raise damaged(f"In {part.name}/, a {field} names something that is not there.")
        self.seen[part.name].add(fields.get("id", ""))
        if part.model is Campaign:
            if len(self.seen["campaign"]) > 1:
                raise damaged("It holds more than one campaign.")
            self.campaign = Campaign(**fields, staged_at=timezone.now())
            return checking.row(self.campaign)
        for field in fields.keys() & {"entry", "cause"}:
            fields[field] = Entry.objects.get(id=fields[field])
        within = {} if part.model is Revision else {"campaign": self.campaign}
        return checking.row(self._completed(part.model(**fields, **within)))

    def _completed(self, row: Model) -> Model:
        if isinstance(row, Portrait):
            row.image = checking.picture(self._content("portraits", row.pk))
        elif isinstance(row, Upload):
            content = checking.upload(row, self._content("uploads", row.pk))
            row.size = len(content)
            row.content.save(f"{self.campaign.pk}/{row.pk}", ContentFile(content), save=False)
        elif isinstance(row, CaseFile):
            row.sort_key = sort_key(row.title)
        return row

    def _content(self, folder: str, fresh_id: str) -> bytes:
        return self.archive.content(f"{folder}/{self.archive.ids.origin(fresh_id)}", LARGEST)

    def _save(self, part: Part, rows: list[Any]) -> None:
        size = FILES_AT_ONCE if part.model is CaseFile else len(rows) or 1
        for at in range(0, len(rows), size):
            with transaction.atomic():
                saved = part.model._default_manager.bulk_create(rows[at : at + size])
                for file in saved:
                    if isinstance(file, CaseFile):
                        index(file)
            breathe()
