"""The differences between two JSON documents, and playing them forwards or backwards."""

import copy
from collections.abc import Iterable, Iterator
from typing import Any

from typing_extensions import TypedDict

from rules.sheets import Sheet

Document = dict[str, Any]


class Change(TypedDict):
    subject: str
    path: list[str]
    before: Any
    after: Any


def changes_between(subject: str, before: Any, after: Any, *path: str) -> Iterator[Change]:
    """Each value that differs. An absent one counts as null, and parts are matched by id."""
    if before == after:
        return
    if _holds_parts(before) and _holds_parts(after):
        before, after = ({each["id"]: each for each in parts} for parts in (before, after))
    if isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            yield from changes_between(subject, before.get(key), after.get(key), *path, key)
    else:
        yield {"subject": subject, "path": list(path), "before": before, "after": after}


def reverse(change: Change) -> Change:
    return {**change, "before": change["after"], "after": change["before"]}


def difference(change: Change) -> int:
    amount: int = (change["after"] or 0) - (change["before"] or 0)
    return amount


def is_by_amount(change: Change, sheet: type[Sheet]) -> bool:
    return bool(change["path"]) and change["path"][0] in (*sheet.pools, *sheet.tallies)


def names_in(change: Change) -> set[str]:
    """The steps of its path, and every text and filled key in the value that it writes."""
    return {*change["path"], *_names(change["after"])}


def replay(document: Document, change: Change, sheet: type[Sheet] = Sheet) -> None:
    """Make the change in `document`, which may have moved on since. A pool may go negative."""
    *parents, last = change["path"]
    field = change["path"][0]
    if field in sheet.fleeting:
        document[field] = None
        return
    holder: Any = document
    for step in parents:
        holder = holder[step] if isinstance(holder, dict) else _part(holder, step)
    value = change["after"]
    if is_by_amount(change, sheet):
        value = holder.get(last, 0) + difference(change)
        value = (max(0, value) if field in sheet.tallies else value) or None
    if isinstance(holder, list):
        holder[:] = [each for each in holder if each["id"] != last] + ([value] if value else [])
    elif value is None:
        holder.pop(last, None)
    else:
        holder[last] = value


def replayed(document: Document, changes: Iterable[Change], sheet: type[Sheet] = Sheet) -> Document:
    """A copy of `document`, with the changes made."""
    document = copy.deepcopy(document)
    for change in changes:
        replay(document, change, sheet)
    return document


def overdrawn(document: Document, sheet: type[Sheet]) -> list[list[str]]:
    """The paths of the pools that have gone below nothing."""
    return [path for path, amount in pools_in(document, sheet) if amount < 0]


def pools_in(document: Document, sheet: type[Sheet]) -> Iterator[tuple[list[str], int]]:
    for field in sheet.pools:
        held = document.get(field, 0)
        if isinstance(held, dict):
            yield from (([field, key], amount) for key, amount in held.items())
        else:
            yield [field], held


def _names(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for each in value:
            yield from _names(each)
    elif isinstance(value, dict):
        for key, each in value.items():
            if each is not None:
                yield from (key, *_names(each))


def _holds_parts(value: Any) -> bool:
    return isinstance(value, list) and all(
        isinstance(each, dict) and "id" in each for each in value
    )


def _part(parts: list[Document], part_id: str) -> Document:
    return {each["id"]: each for each in parts}[part_id]
