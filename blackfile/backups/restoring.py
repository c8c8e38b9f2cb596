import re
import shutil
from base64 import urlsafe_b64decode
from collections.abc import Callable, Iterable
from datetime import datetime
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import (
    DEFAULT_DB_ALIAS,
    DataError,
    IntegrityError,
    connection,
    connections,
    transaction,
)
from django.db.migrations.executor import MigrationExecutor
from django.db.models import BinaryField, DateTimeField, Field, JSONField, Model
from pydantic_core import from_json

from blackfile.backups.layout import (
    APPS,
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
from blackfile.chunks import chunked
from campaign.bulk import insert_rows
from campaign.zips import Zip
from rules.problems import Problem

LARGEST_MANIFEST = 1_000_000
UPLOAD = re.compile(r"\w+/\w+")


def restore(path: Path) -> Manifest:
    """Either all of it is restored, or the site is left empty."""
    try:
        with path.open("rb") as file:
            archive = Zip(file, limited=False)
            manifest = _manifest(archive)
            _require_an_empty_site()
            try:
                _rebuild_schema(manifest)
                _load(archive, manifest)
            finally:
                call_command("migrate", verbosity=0)
            return manifest
    except Problem as problem:
        raise BackupError(str(problem)) from None
    except (ValueError, LookupError, TypeError, IntegrityError, DataError) as error:
        raise BackupError(f"That backup is damaged, and nothing was restored: {error!r}") from None


def _manifest(archive: Zip) -> Manifest:
    found = "manifest.json" in archive.members
    said = from_json(archive.read("manifest.json", LARGEST_MANIFEST)) if found else None
    if not isinstance(said, dict) or said.get("format") != FORMAT:
        raise BackupError("That is not a backup. A campaign's export is imported in the browser.")
    if said["version"] > VERSION or unknown_among(map(tuple, said["migrations"])):
        raise BackupError("That backup is from a newer version of Blackfile. Upgrade first.")
    return Manifest.model_validate(said)


def _require_an_empty_site() -> None:
    applied = applied_migrations()
    if unknown_among(applied) or any(m._base_manager.exists() for m in models_at(applied).values()):
        raise BackupError(
            "This site already has data, which a restore would overwrite. "
            "Point BLACKFILE_DATA, or DATABASE_URL, at an empty one."
        )


def _rebuild_schema(manifest: Manifest) -> None:
    if applied_migrations() != manifest.migrations:
        MigrationExecutor(connection).migrate([(app, None) for app in APPS])
        latest = dict(sorted(manifest.migrations))
        MigrationExecutor(connection).migrate(list(latest.items()))


@transaction.atomic
def _load(archive: Zip, manifest: Manifest) -> None:
    models = models_at(manifest.migrations)
    if not models or models.keys() != manifest.tables.keys():
        raise BackupError("That backup is damaged: its tables are not those of its migrations.")
    for label, model in models.items():
        with archive.open(f"tables/{label}.jsonl") as lines:
            _load_table(model, manifest.tables[label], lines)
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)
    connection.check_constraints()
    for model in models.values():
        for name in files_of(model):
            _load_upload(archive, name)


def _load_upload(archive: Zip, name: str) -> None:
    if not UPLOAD.fullmatch(name) or f"uploads/{name}" not in archive.members:
        raise BackupError(f"That backup is damaged: uploads/{name} is missing.")
    copy = Path(settings.MEDIA_ROOT, name)
    copy.parent.mkdir(parents=True, exist_ok=True)
    with archive.open(f"uploads/{name}") as content, copy.open("wb") as written:
        shutil.copyfileobj(content, written)


def _load_table(model: type[Model], layout: TableLayout, lines: Iterable[bytes]) -> None:
    fields = {field.attname: field for field in model._meta.concrete_fields}
    readers, count = [_reader(fields[column]) for column in layout.columns], 0
    for batch in chunked(lines):
        rows = (
            [None if it is None else read(it) for read, it in zip(readers, row, strict=True)]
            for row in map(from_json, batch)
        )
        insert_rows(model, layout.columns, rows)
        count += len(batch)
    if count != layout.rows:
        raise BackupError(
            f"That backup is damaged: {model._meta.db_table} has {count} of its {layout.rows} rows."
        )


def _reader(field: "Field[Any, Any]") -> Callable[[Any], Any]:
    database = connections[DEFAULT_DB_ALIAS]
    if isinstance(field, BinaryField):
        return urlsafe_b64decode
    if isinstance(field, DateTimeField):
        return lambda text: field.get_db_prep_save(datetime.fromisoformat(text), database)
    if isinstance(field, JSONField):
        return lambda value: field.get_db_prep_save(value, database)
    return lambda value: value
