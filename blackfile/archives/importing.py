"""An archive is loaded in batches into a campaign that nobody can see, so that no other table
waits for it. Only once all of it has been checked does it get a GM."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import IO, Any

from django.core.files.base import ContentFile
from django.db import DataError, IntegrityError, transaction
from django.db.models import Model
from django.utils import timezone

from blackfile.archives import checking
from blackfile.archives.consistency import require_consistent
from blackfile.archives.parts import PARTS, Part
from blackfile.archives.reading import Archive, damaged
from blackfile.discarding import discard_a_batch
from campaign.background import breathe, in_batches
from campaign.bulk import insert_models
from campaign.models import Campaign, Entry, Membership, Role, User
from casefiles.files.indexing import index
from casefiles.files.writing import sort_key
from casefiles.models import CaseFile, Revision, Upload
from casefiles.uploads.contents import LARGEST
from characters.models import Portrait
from characters.table import Table

ABANDONED_AFTER = timedelta(days=1)
LARGEST_PORTRAIT = 2_000_000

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
        for campaign in Campaign.objects.filter(pk__in=importer.seen["campaign"]):
            while campaign.discard_at and discard_a_batch(campaign.pk):
                breathe()


@transaction.atomic
def claim(campaign: Campaign, gm: User) -> Membership:
    campaign.discard_at = None
    campaign.save(update_fields=["discard_at"])
    Table(campaign, None).schedule()
    return Membership.objects.create(campaign=campaign, user=gm, role=Role.GM)


class Importer:
    campaign: Campaign

    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        self.seen: dict[str, set[str]] = defaultdict(set)

    def load(self) -> Campaign:
        for part in PARTS:
            for records in self.archive.chunks(part):
                try:
                    _save(part, (self._row(part, record) for record in records))
                except (IntegrityError, DataError):
                    fault = "two records clash, or a number is not finite"
                    raise damaged(f"In {part.name}/, {fault}.") from None
            if not self.seen["campaign"]:
                raise damaged("It holds no campaign.")
        require_consistent(self.campaign)
        return self.campaign

    def _row(self, part: Part, record: Any) -> Model:
        fields = record.model_dump(exclude_unset=True)
        for field, value in fields.items():
            if field in ("id", "subject_id") and value and not self.archive.ids.origin(value):
                raise damaged(f"In {part.name}/, {value} is not an id of the archive's own.")
            if field in REFERS_TO and value and value not in self.seen[REFERS_TO[field]]:
                raise damaged(f"In {part.name}/, a {field} names something that is not there.")
        self.seen[part.name].add(fields.get("id", ""))
        if part.model is Campaign:
            if len(self.seen["campaign"]) > 1:
                raise damaged("It holds more than one campaign.")
            # In case a crash cuts the import short.
            self.campaign = Campaign(**fields, discard_at=timezone.now() + ABANDONED_AFTER)
            return checking.row(self.campaign)
        for field in fields.keys() & {"entry", "cause"}:
            fields[field] = Entry.objects.get(id=fields[field])
        within = {} if part.model is Revision else {"campaign": self.campaign}
        return checking.row(self._completed(part.model(**fields, **within)))

    def _completed(self, row: Model) -> Model:
        if isinstance(row, Portrait):
            row.image = checking.picture(self._content("portraits", row.pk, LARGEST_PORTRAIT))
        elif isinstance(row, Upload):
            content = checking.upload(row, self._content("uploads", row.pk, LARGEST))
            row.size = len(content)
            row.content.save(f"{self.campaign.pk}/{row.pk}", ContentFile(content), save=False)
        elif isinstance(row, CaseFile):
            row.sort_key = sort_key(row.title)
        return row

    def _content(self, folder: str, fresh_id: str, most: int) -> bytes:
        return self.archive.content(f"{folder}/{self.archive.ids.origin(fresh_id)}", most)


def _save(part: Part, unread: Iterator[Any]) -> None:
    if part.model is Portrait:
        # One at a time, so that they are never all in memory.
        in_batches(portrait.save(force_insert=True) for portrait in unread)
        return
    rows = list(unread)
    with transaction.atomic():
        insert_models(part.model, rows)
    breathe()
    if part.model is CaseFile:
        in_batches(map(index, rows))
