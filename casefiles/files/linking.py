"""What links lead to. A name that a reader may not know of leads nowhere, like any other."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import islice
from typing import Any, Literal

from django.db.models import QuerySet
from django.urls import reverse
from typing_extensions import TypedDict

from campaign.models import Membership
from campaign.prepared import padded, prepared
from campaign.words import matches, query_of
from casefiles.access import Reader
from casefiles.files.indexing import names_of
from casefiles.models import CaseFile, Term
from casefiles.text.links import link_key

MOST_OFFERED = 8
MOST_BACKLINKS = 100

_key_of = lru_cache(maxsize=4096)(link_key)


class Target(TypedDict):
    type: Literal["file", "character"]
    id: str
    name: str


def address_of(target: Target) -> str:
    return reverse("file" if target["type"] == "file" else "sheet", args=[target["id"]])


@prepared
def _names(member: Membership) -> QuerySet[Any, Any]:
    return member.campaign.characters.visible_to(member).values_list("pk", "name")


def _cast(reader: Reader) -> list[Target]:
    return [{"type": "character", "id": pk, "name": name} for pk, name in _names(reader.member)]


def _encoded(keys: Collection[str]) -> list[bytes]:
    return padded([key.encode() for key in keys if key])


@prepared
def _named(member: Membership, keys: list[bytes]) -> QuerySet[CaseFile]:
    files = Reader(member).files_with(Term.Kind.NAME, keys)
    return files.only("title", "source", "aliases", "author").order_by("created_at")


@prepared
def _linking(member: Membership, keys: list[bytes]) -> QuerySet[CaseFile, Any]:
    files = Reader(member).files_with(Term.Kind.LINK, keys).order_by("sort_key", "pk")
    return files.values_list("pk", "title")[:MOST_BACKLINKS]


def resolve(reader: Reader, keys: Collection[str]) -> dict[str, Target]:
    """A file comes before a character."""
    found = _files_named(reader, keys) if keys else {}
    for character in _cast(reader) if len(found) < len(keys) else ():
        if (key := _key_of(character["name"])) in keys:
            found.setdefault(key, character)
    return found


def _files_named(reader: Reader, keys: Collection[str]) -> dict[str, Target]:
    """A GM's file comes before a player's note, and a title before an alias. Then the oldest."""
    files = _named(reader.member, _encoded(keys))
    claims = sorted(
        ((key, file) for file in files for key in names_of(file) if key in keys),
        key=lambda claim: (bool(claim[1].author_id), claim[0] != _key_of(claim[1].title)),
    )
    found: dict[str, Target] = {}
    for key, file in claims:
        found.setdefault(key, {"type": "file", "id": file.pk, "name": file.title})
    return found


def linking_to(reader: Reader, keys: Collection[str]) -> list[Target]:
    return _as_targets(_linking(reader.member, _encoded(keys)))


def backlinks(reader: Reader, file: CaseFile) -> list[Target]:
    named = _files_named(reader, names_of(file))
    leading_here = [key for key, target in named.items() if target["id"] == file.pk]
    return [each for each in linking_to(reader, leading_here) if each["id"] != file.pk]


def mentions(reader: Reader, name: str) -> list[Target]:
    return linking_to(reader, [_key_of(name)])


@prepared
def _titled(member: Membership, ranges: list[tuple[bytes, bytes]]) -> QuerySet[CaseFile, Any]:
    files = Reader(member).holding(Term.Kind.TITLE_WORD, ranges)
    return files.values_list("pk", "title")[:MOST_OFFERED]


def completions(reader: Reader, typed: str) -> list[Target]:
    query = query_of(typed, shortest_prefix=1)
    named = (each for each in _cast(reader) if matches(query, each["name"]))
    cast = list(islice(named, MOST_OFFERED))
    titles = _as_targets(_titled(reader.member, [wanted.keys for wanted in query]))
    offered = [*titles[: max(MOST_OFFERED // 2, MOST_OFFERED - len(cast))], *cast]
    return offered[:MOST_OFFERED]


def _as_targets(rows: Iterable[tuple[str, str]]) -> list[Target]:
    return [{"type": "file", "id": pk, "name": title} for pk, title in rows]
