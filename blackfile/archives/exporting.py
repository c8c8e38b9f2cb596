"""Writing a campaign out, a few rows at a time. The same campaign gives the same bytes."""

import json
import shutil
from collections.abc import Iterable
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from pydantic_core import to_jsonable_python

from blackfile.archives.ids import Numbering
from blackfile.archives.parts import PARTS
from blackfile.archives.records import FORMAT, VERSION
from blackfile.archives.selection import ROWS_FETCHED, Row, Selection
from blackfile.chunks import chunked
from campaign.access import gm_of
from campaign.models import Campaign, User
from campaign.snapshots import snapshot

# Sorted, because Postgres keeps the keys of its JSON in an order of its own.
_as_json = json.JSONEncoder(default=to_jsonable_python, ensure_ascii=False, sort_keys=True).encode


def export_campaign(user: User, campaign_id: str, file: IO[bytes]) -> Campaign:
    with snapshot(), ZipFile(file, "w") as archive:
        gm = gm_of(user, campaign_id)
        selection = Selection(gm)
        ids = Numbering(selection.ids())
        counts = {
            part.name: _write_part(archive, part.name, selection.records(part), ids)
            for part in PARTS
        }
        for portrait in selection.rows["portraits"].iterator(ROWS_FETCHED):
            name = f"portraits/{ids.of(portrait.pk)}"
            archive.writestr(_undated(name, ZIP_STORED), portrait.image)
        for upload in selection.rows["uploads"].iterator():
            member = _undated(f"uploads/{ids.of(upload.pk)}", ZIP_STORED)
            with upload.content.open() as content, archive.open(member, "w") as copy:
                shutil.copyfileobj(content, copy)
        manifest = {"format": FORMAT, "version": VERSION, "counts": counts}
        archive.writestr(_undated("manifest.json"), json.dumps(manifest, indent=2))
        return gm.campaign


def _write_part(archive: ZipFile, name: str, records: Iterable[Row], ids: Numbering) -> int:
    count = 0
    for number, lines in enumerate(chunked(map(_as_json, records)), 1):
        text = ids.within("[\n" + ",\n".join(lines) + "\n]\n")
        archive.writestr(_undated(f"{name}/{number:04}.json"), text)
        count += len(lines)
    return count


def _undated(name: str, method: int = ZIP_DEFLATED) -> ZipInfo:
    member = ZipInfo(name)
    member.compress_type = method
    return member
