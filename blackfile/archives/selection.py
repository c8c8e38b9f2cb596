"""What of a campaign goes into its archive: all that its GMs share, and nobody's own."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from django.db.models import Min, Q, QuerySet

from blackfile.archives.ids import ANY_ID
from blackfile.archives.parts import PARTS, Part
from blackfile.archives.records import ContentRecord, Record, RevisionRecord
from campaign.models import Campaign, Membership
from casefiles.access import Reader
from casefiles.models import Revision, Term
from casefiles.uploads.reading import UNNAMED
from characters.models import SEAT, Character

ROWS_FETCHED = 100
NO_UPLOAD = "0" * 20
# These columns hold an entry's position, which means nothing on another site.
BY_ID = {"entry": "entry__id", "cause": "cause__id"}

Row = dict[str, Any]


class Selection:
    def __init__(self, gm: Membership) -> None:
        campaign, reader = gm.campaign, Reader(gm)
        self._campaign = campaign
        # A GM's private notes, from their days as a player, are not the campaign's either.
        files = reader.files.exclude(audience="private") | reader.own_files.filter(author=None)
        self._owners = dict(campaign.uploads.values_list("pk", "owner"))
        in_notes = reader.terms(Term.Kind.UPLOAD).filter(file__in=files.exclude(author=None))
        named = (
            (bytes(key).decode(), by) for key, by in in_notes.values_list("key", "file__author")
        )
        shared = {pk for pk, author in named if self._owners.get(pk) == author}
        uploads = campaign.uploads.filter(Q(owner=None) | Q(pk__in=shared))
        # Never ordered by a random id, which an import changes.
        self.rows: dict[str, QuerySet[Any]] = {
            "campaign": Campaign.objects.filter(pk=campaign.pk),
            "library": campaign.library_entries.order_by("pk"),
            "tables": campaign.tables.order_by("created_at", "name"),
            "portraits": campaign.portraits.order_by("created_at", "image"),
            "characters": campaign.characters.order_by("created_at", "name"),
            "uploads": uploads.order_by("created_at", "digest"),
            "files": files.order_by("created_at", "sort_key"),
            "sessions": campaign.sessions.order_by("created_at", "number"),
            "encounters": campaign.encounters.order_by("created_at", "is_open"),
            "log": campaign.entries.order_by("position"),
            "withheld_rolls": campaign.withheld_rolls.order_by("created_at", "entry"),
            "awards": campaign.awards.order_by("pk"),
        }

    def ids(self) -> Iterator[str]:
        for part in PARTS:
            if "id" in part.record.model_fields:
                yield from self.rows[part.name].values_list("id", flat=True).iterator()
        # The log also speaks of characters that have been deleted.
        subjects = self.rows["log"].exclude(subject_id="").values_list("subject_id")
        yield from (pk for pk, _ in subjects.annotate(first=Min("position")).order_by("first"))

    def records(self, part: Part) -> Iterator[Row]:
        if part.model is Revision:
            return self._revisions()
        edits: dict[str, Callable[[Row], Row]] = {
            "characters": self._character,
            "uploads": self._upload,
            "files": self._file,
            "log": _without_members,
        }
        extra = ["author"] if part.name == "files" else []
        rows = _values(self.rows[part.name], *part.record.model_fields, *extra)
        return (_only(part.record, row) for row in map(edits.get(part.name, dict), rows))

    def _character(self, row: Row) -> Row:
        """With the defaults of fields that are newer than its last save, as an import gives it."""
        character = Character(campaign=self._campaign, **row)
        character.store(character.sheet)
        return row | {"document": character.document}

    def _upload(self, row: Row) -> Row:
        """Only its owner is told what a picture was called."""
        is_unnamed = self._owners[row["id"]] and row["media_type"].startswith("image/")
        return row | {"name": UNNAMED} if is_unnamed else row

    def _file(self, row: Row) -> Row:
        """A player's shared note goes as the GM sees it, and becomes a GM's file."""
        row["audience"] = "table" if row["audience"] == "table" else "gm"
        if not (author := row["author"]):
            return row

        # As a GM's file it would show any upload that it names, and not only its author's.
        def if_their_own(found: re.Match[str]) -> str:
            return found[0] if self._owners.get(found[0], author) == author else NO_UPLOAD

        return row | {"body": ANY_ID.sub(if_their_own, row["body"]), "aliases": [], "version": 1}

    def _revisions(self) -> Iterator[Row]:
        about = ("id", "audience", "updated_at", "author", "author__username")
        for file in _values(self.rows["files"], *ContentRecord.model_fields, *about):
            if file["author"]:
                # A note's earlier versions are its author's alone, so its history starts afresh.
                saved = {"saved_at": file["updated_at"], "saved_by": file["author__username"]}
                first = {"file_id": file["id"], "number": 1, "remark": "A player's note"}
                yield _only(RevisionRecord, self._file(file) | saved | first)
            else:
                history = Revision.objects.filter(file=file["id"]).order_by("number")
                yield from _values(history, *RevisionRecord.model_fields)


def _values(rows: QuerySet[Any], *fields: str) -> Iterator[Row]:
    found = rows.values_list(*(BY_ID.get(field, field) for field in fields))
    return (dict(zip(fields, row, strict=True)) for row in found.iterator(ROWS_FETCHED))


def _only(record: type[Record], row: Row) -> Row:
    return {field: row[field] for field in record.model_fields}


def _without_members(entry: Row) -> Row:
    for change in entry["changes"]:
        if change["subject"].endswith(SEAT):
            change.update(before=None, after=None)
    return entry
