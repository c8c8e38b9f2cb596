from collections.abc import Iterable, Sequence
from typing import Any

from django.db import connection
from django.db.models import Model


def insert_rows(model: type[Model], fields: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Values as the database takes them. `bulk_create` is several times slower, and would apply
    defaults and `auto_now_add`."""
    quote, known = connection.ops.quote_name, {f.attname: f for f in model._meta.concrete_fields}
    columns = ", ".join(quote(known[name].column or "") for name in fields)
    table, values = quote(model._meta.db_table), ", ".join(["%s"] * len(fields))
    with connection.cursor() as cursor:
        cursor.executemany(f"INSERT INTO {table} ({columns}) VALUES ({values})", list(rows))  # noqa: S608
