"""The real settings on a throwaway data folder. Your own DATABASE_URL is never touched."""

import atexit
import os
import shutil
import tempfile

from tests.support.services import Postgres, free_port

os.environ["BLACKFILE_DATA"] = tempfile.mkdtemp(prefix="blackfile-tests-")
atexit.register(shutil.rmtree, os.environ["BLACKFILE_DATA"], ignore_errors=True)
for name in ("BLACKFILE_URL", "BLACKFILE_DEBUG", "REDIS_URL"):
    os.environ.pop(name, None)
os.environ["DATABASE_URL"] = ""
if os.environ.get("TEST_DATABASE") == "postgres":
    _postgres = Postgres()
    atexit.register(_postgres.remove)
    os.environ["DATABASE_URL"] = _postgres.new_database()

from blackfile.settings import *  # noqa: E402, F403
from blackfile.settings import DATA, DATABASES, STATIC_ROOT, STORAGES  # noqa: E402

if not os.environ["DATABASE_URL"]:
    # On a file, because locking is different in memory.
    DATABASES["default"]["TEST"] = {"NAME": DATA / "test.sqlite3"}
STATIC_ROOT.mkdir()
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Nothing listens here. A test that posts sets up a mock, and points this at it.
DISCORD_ORIGIN = f"http://127.0.0.1:{free_port()}"
