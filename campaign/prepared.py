"""Queries that are compiled once. Django takes several times longer to build and compile a
queryset than the database takes to answer it, and does both afresh for every request."""

import copy
from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache, wraps
from itertools import count
from types import SimpleNamespace
from typing import Any, NoReturn, ParamSpec, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet
from django.db.models.expressions import RawSQL
from django.http import Http404

from campaign.models import Campaign, Membership, User

P = ParamSpec("P")
Row = TypeVar("Row")

SHAPES_KEPT = 128
SLOT = "\0"


class Varying(int):
    """A number that is a slot, where any other is part of the shape."""


def prepared(build: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    """Turns a function that builds a queryset into one that fetches its rows.

    `build` runs once for each shape of arguments, on stand-ins: every text, bytes and id is a
    slot that it may only pass on to a filter. It may branch on numbers, flags, blanks, the
    length of a list and a member's role, which are part of the shape.
    """

    @lru_cache(maxsize=SHAPES_KEPT)
    def plan_for(shape: Any, names: tuple[str, ...]) -> _Plan:
        *named, unnamed = _stand_in(shape, count())
        with connections[DEFAULT_DB_ALIAS].execute_wrapper(_refuse_to_query):
            return _Plan(build(*unnamed, **dict(zip(names, named, strict=True))))

    @wraps(build)
    def fetch(*args: P.args, **kwargs: P.kwargs) -> list[Row]:
        values: list[object] = []
        rows = plan_for(_shape([*kwargs.values(), args], values), tuple(kwargs)).rows(values)
        if rows and args and isinstance(args[0], Membership):
            _share_campaign(rows, args[0])
        return rows

    return fetch


def _shape(given: object, values: list[object]) -> Hashable:
    """All that a stand-in is made from. Whatever is particular to one call goes in `values`."""
    if isinstance(given, Varying):
        values.append(int(given))
        return RawSQL
    if isinstance(given, str | bytes) and given:
        values.append(given)
        return RawSQL if isinstance(given, bytes) else str
    if isinstance(given, list | tuple):
        return (list, *[_shape(each, values) for each in given])
    if isinstance(given, User):
        return _shape(given.pk, values)
    if isinstance(given, Membership):
        ids = [given.pk, given.campaign_id, given.user_id, *given.character_ids]
        return (Membership, given.role, given.user.watched, _shape(ids, values))
    if given is None or isinstance(given, int | str | bytes):
        return given
    raise TypeError(f"A prepared query cannot take a {type(given).__name__}.")


def _stand_in(shape: Any, numbers: Iterator[int]) -> Any:
    if shape is str:
        return f"{SLOT}{next(numbers)}"
    if shape is RawSQL:
        return RawSQL("%s", [_stand_in(str, numbers)])
    if not isinstance(shape, tuple):
        return shape
    if shape[0] is list:
        return [_stand_in(each, numbers) for each in shape[1:]]
    _, role, watched, ids = shape
    pk, campaign_id, user_id, *character_ids = _stand_in(ids, numbers)
    user, campaign = User(pk=user_id), Campaign(pk=campaign_id)
    user.watched = watched
    return Membership(pk=pk, campaign=campaign, user=user, role=role, character_ids=character_ids)


def _refuse_to_query(*_: object) -> NoReturn:
    raise TypeError("A prepared query cannot be built from another's answer: use a subquery.")


def _share_campaign(rows: list[Any], member: Membership) -> None:
    """As a related manager does, so that no row fetches its campaign again."""
    if isinstance(rows[0], Model) and "campaign_id" in vars(rows[0]):
        for row in rows:
            if row.campaign_id == member.campaign_id:
                row._state.fields_cache["campaign"] = member.campaign


class _Plan:
    """Rows are still made by the queryset's own iterable, from a compiler whose work is done.

    It serves models and `values_list`.
    """

    def __init__(self, queryset: Any) -> None:
        self._iterable = queryset._iterable_class
        self._compiler = compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        try:
            self._sql, self._parameters = compiler.as_sql()
        except EmptyResultSet:
            self._sql, self._parameters = "", ()
        self._slots = [
            (at, int(each.removeprefix(SLOT)))
            for at, each in enumerate(self._parameters)
            if isinstance(each, str) and SLOT in each
        ]
        converters = compiler.get_converters([column[0] for column in compiler.select])
        compiler.get_converters = lambda _: converters
        compiler.has_composite_fields = lambda _: False

    def rows(self, values: list[object]) -> list[Any]:
        parameters = list(self._parameters)
        for at, number in self._slots:
            parameters[at] = values[number]
        compiler = copy.copy(self._compiler)
        compiler.connection = connections[DEFAULT_DB_ALIAS]
        compiler.as_sql = lambda: (self._sql, parameters)
        compiled = SimpleNamespace(get_compiler=lambda *_, **__: compiler)
        queryset = SimpleNamespace(db=DEFAULT_DB_ALIAS, query=compiled, _known_related_objects={})
        return list(self._iterable(queryset))


def found(rows: list[Row]) -> Row:
    if not rows:
        raise Http404
    return rows[0]


def padded(values: list[Row]) -> list[Row]:
    """For an `in` list. Repeating one up to a power of two keeps the shapes few."""
    return values + values[:1] * ((1 << (len(values) - 1).bit_length()) - len(values))
