"""A member's own characters and notes, exactly as they see them."""

import re
import shutil
from pathlib import PurePosixPath
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from django.utils.text import slugify
from pydantic_core import to_json

from campaign.access import member_of
from campaign.log.reading import entries_for, entry_view
from campaign.models import Campaign, User
from campaign.snapshots import snapshot
from casefiles.access import Reader
from characters.access import whole_view
from rules.problems import Forbidden

FORMAT = {"format": "blackfile-player", "version": 1}
UPLOAD_ADDRESS = re.compile(r"\(/uploads/([0-9a-f]{20})/?\)")


def export_own(user: User, campaign_id: str, file: IO[bytes]) -> Campaign:
    if user.watched:
        raise Forbidden(f"Only {user} can export what is their own.")
    with snapshot(), ZipFile(file, "w", ZIP_DEFLATED) as archive:
        member = member_of(user, campaign_id)
        campaign, reader = member.campaign, Reader(member)
        archive.writestr("manifest.json", to_json(FORMAT | {"campaign": campaign.name}, indent=2))
        for character in campaign.characters.filter(player=member).order_by("pk"):
            folder = f"characters/{_file_name(character.name, character.pk)}"
            archive.writestr(
                f"{folder}/sheet.json", to_json(whole_view(character, member), indent=2)
            )
            entries = entries_for(member).filter(subject_id=character.pk).order_by("position")
            with archive.open(f"{folder}/log.jsonl", "w") as log:
                for entry in entries.iterator():
                    log.write(to_json(entry_view(entry, member)) + b"\n")
            if character.portrait:
                archive.writestr(f"{folder}/portrait.webp", bytes(character.portrait.image))
        _write_notes(reader, archive)
        return campaign


def _write_notes(reader: Reader, archive: ZipFile) -> None:
    """As a folder of Markdown, which Obsidian opens and a GM can import."""
    paths = {}
    for upload in reader.own_uploads.exclude(owner=None).order_by("pk"):
        name = PurePosixPath(upload.name)
        paths[upload.pk] = f"uploads/{_file_name(name.stem, upload.pk)}{name.suffix}"
        with upload.content.open() as content, archive.open(f"notes/{paths[upload.pk]}", "w") as to:
            shutil.copyfileobj(content, to)
    for note in reader.own_files.exclude(author=None).order_by("created_at", "pk").iterator(100):
        front = {"kind": note.kind, "tags": note.tags, "aliases": [note.title, *note.aliases]}
        head = "".join(f"{key}: {to_json(value).decode()}\n" for key, value in front.items())
        body = UPLOAD_ADDRESS.sub(
            lambda to: f"({paths[to[1]]})" if to[1] in paths else to[0], note.body
        )
        folder = "notes/.trash" if note.binned_at else "notes"
        archive.writestr(
            f"{folder}/{_file_name(note.title, note.pk)}.md", f"---\n{head}---\n{body}\n"
        )


def _file_name(name: str, pk: str) -> str:
    return f"{slugify(name, allow_unicode=True)[:60]}-{pk[:6]}"
