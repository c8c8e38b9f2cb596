"""Long lists, a page at a time. A position counts only what the reader may see."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from django.db.models import Model, QuerySet
from django.http import HttpRequest
from pydantic import Field
from rest_framework.utils.urls import replace_query_param

from rules.inputs import Input

PAGE_SIZE = 50
LONGEST_LIST = 5000

Row = TypeVar("Row", bound=Model)


class Paged(Input):
    offset: int = Field(0, ge=0, le=1_000_000, description="How many results to pass over.")


class Whole(Paged):
    """For a list that comes whole unless less is asked for."""

    limit: int = Field(LONGEST_LIST, ge=1, le=LONGEST_LIST, description="All, unless you say.")


class Slice(NamedTuple, Generic[Row]):
    rows: Sequence[Row]
    next_offset: int | None


def sliced(rows: QuerySet[Row], offset: int, size: int = PAGE_SIZE) -> Slice[Row]:
    found = list(rows[offset : offset + size + 1])
    return Slice(found[:size], offset + size if found[size:] else None)


def next_url(request: HttpRequest, offset: int | None) -> str | None:
    if offset is None:
        return None
    return replace_query_param(request.build_absolute_uri(), "offset", offset)
