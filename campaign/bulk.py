"""Many rows by one statement. `bulk_create` and `bulk_update` are several times slower, since
they build an expression for each value."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import connection
from django.db.models import Model


def insert_rows(model: type[Model], fields: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Values as the database takes them, with no defaults and no `auto_now_add`."""
    quote, known = connection.ops.quote_name, {f.attname: f for f in model._meta.concrete_fields}
    columns = ", ".join(quote(known[name].column or "") for name in fields)
    table, values = quote(model._meta.db_table), ", ".join(["%s"] * len(fields))
    with connection.cursor() as cursor:
        cursor.executemany(f"INSERT INTO {table} ({columns}) VALUES ({values})", list(rows))  # noqa: S608


def update_rows(rows: Sequence[Model], fields: Iterable[str]) -> None:
    """As `save(update_fields=fields)` on each."""
    quote, meta = connection.ops.quote_name, rows[0]._meta
    wanted: list[Any] = [*map(meta.get_field, fields), meta.pk]
    *columns, key = (f"{quote(field.column)} = %s" for field in wanted)
    statement = f"UPDATE {quote(meta.db_table)} SET {', '.join(columns)} WHERE {key}"  # noqa: S608
    with connection.cursor() as cursor:
        values = [
            [field.get_db_prep_save(getattr(row, field.attname), cursor.db) for field in wanted]
            for row in rows
        ]
        cursor.executemany(statement, values)
