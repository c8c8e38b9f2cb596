"""Getting Django and the database ready, for any command."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from filelock import FileLock

from blackfile.backups.layout import BackupError, applied_migrations, unknown_among


def load_django() -> None:
    # The database holds every secret and sign-in, wherever the data folder is.
    os.umask(0o077)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "blackfile.settings")
    try:
        django.setup()
    except ImproperlyConfigured as error:
        raise click.ClickException(str(error)) from None
    except OSError as error:
        raise click.ClickException(
            f"Set BLACKFILE_DATA to a folder you can write: {error}"
        ) from None


def alone() -> FileLock:
    """For start-up work that processes sharing a data folder must take turns at."""
    return FileLock(settings.DATA / "startup.lock")


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except OperationalError as error:
        detail = f"The database cannot be opened; check DATABASE_URL if it is set: {error}"
        raise click.ClickException(detail) from None
    except (BackupError, OSError) as error:
        raise click.ClickException(str(error)) from None


def prepare_database() -> None:
    load_django()
    with explained(), alone():
        if unknown_among(applied := applied_migrations()):
            raise click.ClickException("A newer Blackfile has used this database. Upgrade to it.")
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            if applied and connection.vendor == "sqlite":
                click.echo(f"Upgrading the database. Its copy is {_copy_database()}", err=True)
            call_command("migrate", verbosity=0)


def _copy_database() -> Path:
    folder: Path = settings.DATA / "before-upgrades"
    folder.mkdir(exist_ok=True)
    copy = folder / f"{timezone.now():%Y-%m-%d-%H%M%S-%f}.sqlite3"
    with connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(copy)])
    return copy


def prepare_styles() -> None:
    unused = ["*htmax*", "*-4.*", "ext", "htmx-2.js", "django-htmx.js"]
    unused += ["redoc", "swagger-ui-standalone-*", "oauth2-*"]
    with alone():
        call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=unused)
