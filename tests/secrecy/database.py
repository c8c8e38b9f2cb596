"""Trying things out on the database, and seeing what they did to it."""

from contextlib import contextmanager

from django.apps import apps
from django.db import connection, transaction

READING = ("SELECT", "(SELECT", "SAVEPOINT", "RELEASE", "ROLLBACK")


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@contextmanager
def noting_writes():
    writes = []

    def note(execute, sql, *rest):
        if not sql.lstrip().upper().startswith(READING):
            writes.append(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        yield writes


def contents():
    return {
        model._meta.label: list(model._base_manager.order_by("pk").values_list())
        for model in apps.get_models(include_auto_created=True)
    }
