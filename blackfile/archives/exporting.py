"""Writing a campaign out as its GM sees it, a few rows at a time."""

import heapq
import json
import re
import shutil
from collections.abc import Iterable, Iterator
from operator import itemgetter
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from django.core.files.storage import default_storage
from django.db.models import F, Min, QuerySet
from pydantic_core import to_jsonable_python

from blackfile.archives.ids import ANY_ID, Numbering
from blackfile.archives.parts import PARTS, Part
from blackfile.archives.records import FORMAT, VERSION, ContentRecord
from blackfile.chunks import chunked
from campaign.access import member_of, require_gm
from campaign.models import Campaign, User
from campaign.snapshots import snapshot
from casefiles.access import Reader
from casefiles.models import Revision, Term

ROWS_FETCHED = 100
UNREADABLE = "0" * 20

Row = dict[str, Any]


def export_campaign(user: User, campaign_id: str, file: IO[bytes]) -> Campaign:
    with snapshot(), ZipFile(file, "w") as archive:
        gm = require_gm(member_of(user, campaign_id))
        Exporter(Reader(gm), archive).write()
        return gm.campaign


def dated_alike(name: str, method: int = ZIP_DEFLATED) -> ZipInfo:
    member = ZipInfo(name)
    member.compress_type = method
    return member


class Exporter:
    def __init__(self, reader: Reader, archive: ZipFile) -> None:
        self.archive, self.ids = archive, Numbering()
        self.campaign = campaign = reader.member.campaign
        # A GM's own private notes, from their days as a player, are not the campaign's either.
        files = (reader.files | reader.own_files).exclude(audience="private")
        self.files = files.filter(author=None) | files.filter(binned_at=None)
        shown = Term.objects.filter(file__in=self.files.exclude(author=None), kind=Term.Kind.UPLOAD)
        theirs = {(bytes(key).decode(), by) for key, by in shown.values_list("key", "file__author")}
        self.owners = dict(campaign.uploads.values_list("pk", "owner"))
        withheld = [pk for pk, by in self.owners.items() if by and (pk, by) not in theirs]
        self.rows: dict[str, QuerySet[Any]] = {
            "campaign": Campaign.objects.filter(pk=campaign.pk),
            "library": campaign.library_entries.order_by("pk"),
            "tables": campaign.tables.order_by("created_at"),
            "portraits": campaign.portraits.order_by("created_at"),
            "characters": campaign.characters.order_by("created_at"),
            "uploads": campaign.uploads.exclude(pk__in=withheld).order_by("created_at"),
            "files": self.files.order_by("created_at"),
            "sessions": campaign.sessions.order_by("created_at"),
            "encounters": campaign.encounters.order_by("created_at"),
            "log": campaign.entries.order_by("position"),
            "withheld_rolls": campaign.withheld_rolls.order_by("created_at"),
            "awards": campaign.awards.order_by("pk"),
        }

    def write(self) -> None:
        for part in PARTS:
            if "id" in part.record.model_fields:
                self.ids.add(self.rows[part.name].values_list("id", flat=True).iterator())
        # The log also speaks of characters that have been deleted.
        subjects = self.campaign.entries.exclude(subject_id="").values("subject_id")
        self.ids.add(each["subject_id"] for each in subjects.annotate(at=Min("pk")).order_by("at"))
        counts = {part.name: self._write_part(part.name, self._records(part)) for part in PARTS}
        for pk, image in self.rows["portraits"].values_list("pk", "image").iterator(ROWS_FETCHED):
            self.archive.writestr(dated_alike(f"portraits/{self.ids.of(pk)}", ZIP_STORED), image)
        for pk, path in self.rows["uploads"].values_list("pk", "content"):
            member = dated_alike(f"uploads/{self.ids.of(pk)}", ZIP_STORED)
            with default_storage.open(path) as content, self.archive.open(member, "w") as copy:
                shutil.copyfileobj(content, copy)
        manifest = {"format": FORMAT, "version": VERSION, "counts": counts}
        self.archive.writestr(dated_alike("manifest.json"), json.dumps(manifest, indent=2))

    def _write_part(self, name: str, rows: Iterable[Row]) -> int:
        count = 0
        for number, lines in enumerate(chunked(map(_as_json, rows)), 1):
            text = self.ids.within("[\n" + ",\n".join(lines) + "\n]\n")
            self.archive.writestr(dated_alike(f"{name}/{number:04}.json"), text)
            count += len(lines)
        return count

    def _records(self, part: Part) -> Iterator[Row]:
        fields = list(part.record.model_fields)
        if part.name == "files":
            yield from map(
                self._file, self.rows["files"].values(*fields, "author_id").iterator(ROWS_FETCHED)
            )
        elif part.name == "revisions":
            yield from self._revisions(fields)
        elif part.name in ("withheld_rolls", "awards"):
            # They point at an entry's position, which means nothing on another site.
            entry = "entry" if "entry" in fields else "cause"
            for row in self.rows[part.name].values(*fields, named=F(f"{entry}__id")):
                row[entry] = row.pop("named")
                yield row
        else:
            yield from self.rows[part.name].values(*fields).iterator(ROWS_FETCHED)

    def _file(self, row: Row) -> Row:
        """A player's shared note goes as the GM sees it, and becomes a GM's file."""
        row["audience"] = "table" if row["audience"] == "table" else "gm"
        if author := row.pop("author_id"):
            # As a GM's file it would show any upload that it names, and not only its author's.
            def own(found: re.Match[str]) -> str:
                return found[0] if self.owners.get(found[0], author) == author else UNREADABLE

            row |= {"body": ANY_ID.sub(own, row["body"]), "aliases": [], "version": 1}
        return row

    def _revisions(self, fields: list[str]) -> Iterator[Row]:
        history = Revision.objects.filter(file__in=self.files.filter(author=None))
        notes = self.rows["files"].exclude(author=None).annotate(by=F("author__username")).values()
        # A note's earlier versions are its author's alone, so its history starts afresh.
        first_versions = (
            {field: note[field] for field in ContentRecord.model_fields}
            | {"file_id": note["id"], "number": 1, "saved_at": note["updated_at"]}
            | {"saved_by": note["by"], "remark": "A player's note", "made": note["created_at"]}
            for note in map(self._file, notes.iterator(ROWS_FETCHED))
        )
        kept = history.values(*fields, made=F("file__created_at")).order_by("made", "number")
        for row in heapq.merge(kept.iterator(ROWS_FETCHED), first_versions, key=itemgetter("made")):
            yield {field: row[field] for field in fields}


def _as_json(row: Row) -> str:
    # Postgres keeps the keys of its JSON in an order of its own.
    return json.dumps(row, default=to_jsonable_python, ensure_ascii=False, sort_keys=True)
