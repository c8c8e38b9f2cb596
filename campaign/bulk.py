"""Many rows by one statement. `bulk_create` and `bulk_update` are several times slower, since
they build an expression for each value."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Model


def insert_rows(model: type[Model], fields: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Values as the database takes them, with no defaults and no `auto_now_add`.

    Fetching a row must make no query, since `COPY` has the connection to itself.
    """
    quote, known = connection.ops.quote_name, {f.attname: f for f in model._meta.concrete_fields}
    columns = ", ".join(quote(known[name].column or "") for name in fields)
    into = f"{quote(model._meta.db_table)} ({columns})"
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with connection.wrap_database_errors, cursor.copy(f"COPY {into} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            slots = ", ".join(["%s"] * len(fields))
            cursor.executemany(f"INSERT INTO {into} VALUES ({slots})", list(rows))  # noqa: S608


def insert_models(model: type[Model], rows: Sequence[Model]) -> None:
    """An id that the database gives is not read back."""
    fields = [field for field in model._meta.concrete_fields if field is not model._meta.auto_field]
    insert_rows(model, [field.attname for field in fields], _values(rows, fields))
    for row in rows:
        row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def update_models(rows: Sequence[Model], names: Iterable[str]) -> None:
    """As `save(update_fields=names)` on each."""
    quote, meta = connection.ops.quote_name, rows[0]._meta
    fields: list[Any] = [*map(meta.get_field, names), meta.pk]
    *columns, key = (f"{quote(field.column)} = %s" for field in fields)
    statement = f"UPDATE {quote(meta.db_table)} SET {', '.join(columns)} WHERE {key}"  # noqa: S608
    with connection.cursor() as cursor:
        cursor.executemany(statement, list(_values(rows, fields)))


def _values(rows: Iterable[Model], fields: Sequence[Any]) -> Iterator[list[Any]]:
    database = connections[DEFAULT_DB_ALIAS]
    for row in rows:
        yield [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields]
