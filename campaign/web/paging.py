"""Long lists, a page at a time. A position counts only what the reader may see."""

from collections.abc import Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from django.db.models import QuerySet
from django.http import HttpRequest
from pydantic import Field
from rest_framework.utils.urls import replace_query_param

from rules.inputs import Input

PAGE_SIZE = 50
LONGEST_LIST = 5000

Row = TypeVar("Row")


class Paged(Input):
    offset: int = Field(0, ge=0, le=1_000_000, description="How many results to pass over.")


class Whole(Paged):
    """For a list that comes whole unless less is asked for."""

    limit: int = Field(LONGEST_LIST, ge=1, le=LONGEST_LIST, description="All, unless you say.")


class Slice(NamedTuple, Generic[Row]):
    rows: Sequence[Row]
    next_offset: int | None


def cut_to_size(found: Sequence[Row], offset: int, size: int = PAGE_SIZE) -> Slice[Row]:
    """`found` starts at `offset`, and runs past `size` if there are more."""
    return Slice(found[:size], offset + size if found[size:] else None)


def sliced(rows: QuerySet[Any, Row], offset: int, size: int = PAGE_SIZE) -> Slice[Row]:
    return cut_to_size(list(rows[offset : offset + size + 1]), offset, size)


def next_url(request: HttpRequest, offset: int | None) -> str | None:
    if offset is None:
        return None
    return replace_query_param(request.build_absolute_uri(), "offset", offset)
