"""Getting Django and the database ready, for any command."""

import os

import click
import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock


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


def prepare_database() -> None:
    load_django()
    try:
        with alone():
            executor = MigrationExecutor(connection)
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                call_command("migrate", verbosity=0)
    except OperationalError as error:
        detail = f"The database cannot be opened; check DATABASE_URL if it is set: {error}"
        raise click.ClickException(detail) from None


def prepare_styles() -> None:
    unused = ["*htmax*", "*-4.*", "ext", "htmx-2.js", "django-htmx.js"]
    with alone():
        call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=unused)
