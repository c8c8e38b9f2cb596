from typing import Annotated, Literal

from pydantic import Field

from blackfile.search.prep import search_prep
from campaign.log.search import search_log
from campaign.models import Membership
from campaign.words import Hit, query_of
from casefiles.search import search_files
from characters.search import search_cast
from rules.inputs import Input

EACH = 20
FURTHEST = 1000
SOURCES = {"file": search_files, "character": search_cast, "prep": search_prep, "entry": search_log}


class Search(Input):
    q: Annotated[str, Field(max_length=200)] = Field(
        "", description="Every word must start a word of the text. Case and accents are ignored."
    )
    type: Literal["file", "character", "prep", "entry"] | None = None
    offset: int = Field(0, ge=0, le=FURTHEST, description="How many of each type to pass over.")


def find(member: Membership, search: Search) -> tuple[list[Hit], int | None]:
    """Up to `EACH` of each type, and the offset at which there are more."""
    query, end = query_of(search.q), search.offset + EACH
    found = [
        source(member, query, search.offset, EACH + 1)
        for kind, source in SOURCES.items()
        if query and search.type in (None, kind)
    ]
    more = any(hits[EACH:] for hits in found) and end <= FURTHEST
    return [hit for hits in found for hit in hits[:EACH]], end if more else None
