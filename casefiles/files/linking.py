"""What links lead to. A name that a reader may not know of leads nowhere, like any other."""

from collections.abc import Collection
from typing import Literal

from django.db.models import QuerySet
from django.urls import reverse
from typing_extensions import TypedDict

from campaign.words import matches, query_of
from casefiles.access import Reader
from casefiles.files.indexing import names_of
from casefiles.models import CaseFile, Term
from casefiles.text.links import linkable, name_key

MOST_OFFERED = 8
MOST_BACKLINKS = 100


class Target(TypedDict):
    type: Literal["file", "character"]
    id: str
    name: str


def address_of(target: Target) -> str:
    return reverse("file" if target["type"] == "file" else "sheet", args=[target["id"]])


def _cast(reader: Reader) -> list[Target]:
    known = reader.member.campaign.characters.visible_to(reader.member)
    return [
        {"type": "character", "id": pk, "name": name}
        for pk, name in known.values_list("pk", "name")
    ]


def resolve(reader: Reader, keys: Collection[str]) -> dict[str, Target]:
    """A GM's file comes before a player's note, a title before an alias, and a file before a
    character. After that, the oldest wins."""
    if not keys:
        return {}
    files = reader.files_with(Term.Kind.NAME, *keys).defer("body").order_by("created_at")
    claims = sorted(
        ((key, file) for file in files for key in names_of(file) if key in keys),
        key=lambda claim: (bool(claim[1].author_id), claim[0] != name_key(claim[1].title)),
    )
    found: dict[str, Target] = {}
    for key, file in claims:
        found.setdefault(key, {"type": "file", "id": file.pk, "name": file.title})
    for character in _cast(reader) if len(found) < len(keys) else ():
        if (key := name_key(linkable(character["name"]))) in keys:
            found.setdefault(key, character)
    return found


def linking_to(reader: Reader, keys: Collection[str]) -> QuerySet[CaseFile]:
    return reader.files_with(Term.Kind.LINK, *keys).order_by("sort_key", "pk")


def backlinks(reader: Reader, file: CaseFile) -> list[Target]:
    leading_here = [k for k, to in resolve(reader, names_of(file)).items() if to["id"] == file.pk]
    return _as_targets(linking_to(reader, leading_here).exclude(pk=file.pk)[:MOST_BACKLINKS])


def mentions(reader: Reader, name: str) -> list[Target]:
    return _as_targets(linking_to(reader, [name_key(linkable(name))])[:MOST_BACKLINKS])


def completions(reader: Reader, typed: str) -> list[Target]:
    query, files = query_of(typed, shortest_prefix=1), reader.files
    for wanted in query:
        found = reader.terms(Term.Kind.TITLE_WORD).filter(wanted.in_an_index)
        files = files.filter(pk__in=found.values("file"))
    cast = [each for each in _cast(reader) if matches(query, each["name"])]
    titles = _as_targets(files.order_by("sort_key", "pk")[:MOST_OFFERED])
    offered = [*titles[: max(MOST_OFFERED // 2, MOST_OFFERED - len(cast))], *cast]
    return offered[:MOST_OFFERED]


def _as_targets(files: QuerySet[CaseFile]) -> list[Target]:
    return [{"type": "file", "id": pk, "name": t} for pk, t in files.values_list("pk", "title")]
