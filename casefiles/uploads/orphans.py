"""Content on the disk outlives its row, since a file cannot be part of a transaction."""

import time
from pathlib import Path

from django.conf import settings
from filelock import FileLock

from casefiles.models import Upload, VaultImport

GRACE_SECONDS = 24 * 60 * 60
"""Long enough for the transaction that will name a new file to commit."""


def nothing_is_swept() -> FileLock:
    return FileLock(settings.DATA / "uploads.lock")


def sweep_orphans() -> None:
    root = Path(settings.MEDIA_ROOT)
    with nothing_is_swept():
        named = {
            *Upload.objects.values_list("content", flat=True),
            *VaultImport.objects.values_list("archive", flat=True),
        }
        for path in filter(Path.is_file, root.glob("*/*")):
            is_old = path.stat().st_mtime < time.time() - GRACE_SECONDS
            if is_old and path.relative_to(root).as_posix() not in named:
                path.unlink()
