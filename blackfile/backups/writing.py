import os
from importlib.metadata import version
from pathlib import Path
from tempfile import NamedTemporaryFile
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.conf import settings
from django.db.models import Model
from django.utils import timezone
from pydantic_core import to_json

from blackfile.backups.layout import (
    FORMAT,
    VERSION,
    BackupError,
    Manifest,
    TableLayout,
    applied_migrations,
    files_of,
    models_at,
    unknown_among,
)
from campaign.snapshots import snapshot
from casefiles.uploads.orphans import nothing_is_swept

ROWS_FETCHED = 200


def back_up(path: Path) -> Manifest:
    """The file appears only once it is whole."""
    if path.exists() and (path.is_dir() or path.stat().st_size):
        raise BackupError(f"{path} is already there. Give a new name, such as one with the date.")
    with NamedTemporaryFile(dir=path.parent, prefix=f".{path.name}.", delete=False) as file:
        try:
            # An upload never changes, so it only has to outlast the copying.
            with nothing_is_swept(), ZipFile(file, "w", ZIP_DEFLATED, compresslevel=3) as archive:
                manifest = _write(archive)
            file.flush()
            os.fsync(file.fileno())
        except BaseException:
            Path(file.name).unlink()
            raise
    Path(file.name).replace(path)
    return manifest


def _write(archive: ZipFile) -> Manifest:
    with snapshot():
        migrations = applied_migrations()
        if not migrations:
            raise BackupError("There is no site here. Check BLACKFILE_DATA and DATABASE_URL.")
        if unknown_among(migrations):
            raise BackupError("A newer Blackfile has used this database. Back it up with that.")
        models = models_at(migrations)
        tables = {label: _write_table(archive, label, model) for label, model in models.items()}
        uploads = [name for model in models.values() for name in files_of(model)]
    for name in uploads:
        archive.write(Path(settings.MEDIA_ROOT, name), f"uploads/{name}", ZIP_STORED)
    manifest = Manifest(
        format=FORMAT,
        version=VERSION,
        made_by=version("blackfile"),
        made_at=timezone.now().isoformat(),
        migrations=migrations,
        tables=tables,
    )
    archive.writestr("manifest.json", manifest.model_dump_json(indent=2))
    return manifest


def _write_table(archive: ZipFile, label: str, model: type[Model]) -> TableLayout:
    columns, count = [field.attname for field in model._meta.concrete_fields], 0
    rows = model._base_manager.order_by("pk").values_list(*columns)
    with archive.open(f"tables/{label}.jsonl", "w", force_zip64=True) as member:
        for row in rows.iterator(ROWS_FETCHED):
            member.write(to_json(row, bytes_mode="base64") + b"\n")
            count += 1
    return TableLayout(columns=columns, rows=count)
