"""The folder that holds the embedded database and the secret key."""

import os
from pathlib import Path

import platformdirs
from django.core.exceptions import ImproperlyConfigured
from django.core.management.utils import get_random_secret_key
from filelock import FileLock

SHORTEST_KEY = 32


def data_folder() -> Path:
    chosen = os.environ.get("BLACKFILE_DATA") or platformdirs.user_data_dir("blackfile", False)
    folder = Path(chosen).expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    """Made once. The lock keeps processes that start together from making one each."""
    path = folder / "secret_key"
    with FileLock(folder / "secret_key.lock"):
        path.touch(mode=0o600)
        if not path.read_text():
            path.write_text(get_random_secret_key())
        key = path.read_text().strip()
    if len(key) < SHORTEST_KEY:
        raise ImproperlyConfigured(f"{path} is too short to be safe. Delete it to get a new one.")
    return key
