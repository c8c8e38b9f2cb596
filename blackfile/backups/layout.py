"""A backup holds each table as the migrations that it names left it, so a later release can
rebuild that schema, load it, and migrate from there. docs/formats.md has the rest."""

from collections.abc import Iterable, Iterator
from typing import Any, Final, Literal

from django.apps.registry import Apps
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.state import ProjectState
from django.db.models import FileField, Model

from rules.values import Value

FORMAT: Final = "blackfile-backup"
VERSION: Final = 1
APPS = ("campaign", "characters", "casefiles", "game_sessions")

Migration = tuple[str, str]


class BackupError(Exception):
    """Its message names the cause, and the fix."""


class TableLayout(Value):
    columns: list[str]
    rows: int


class Manifest(Value):
    format: Literal["blackfile-backup"]
    version: Literal[1]
    made_by: str
    made_at: str
    migrations: list[Migration]
    tables: dict[str, TableLayout]


def applied_migrations() -> list[Migration]:
    applied = MigrationExecutor(connection).loader.applied_migrations
    return sorted(key for key in applied if key[0] in APPS)


def unknown_among(migrations: Iterable[Migration]) -> list[Migration]:
    known = MigrationExecutor(connection).loader.graph.nodes
    return [each for each in migrations if each not in known]


def models_at(migrations: list[Migration]) -> dict[str, type[Model]]:
    state: ProjectState = MigrationExecutor(connection).loader.project_state(migrations)
    apps: Apps = state.apps
    models: Any = apps.get_models(include_auto_created=True)
    return {m._meta.label_lower: m for m in models if m._meta.app_label in APPS}


def files_of(model: type[Model]) -> Iterator[str]:
    for field in model._meta.concrete_fields:
        if isinstance(field, FileField):
            yield from filter(None, model._base_manager.values_list(field.name, flat=True))
