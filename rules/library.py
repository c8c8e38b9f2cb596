"""A campaign's library: the items, skills and such that its game starts with and its GM edits."""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, ClassVar, TypeVar

from pydantic import Field

from rules.expressions import MAX_SIDES
from rules.fields import Name
from rules.inputs import Input


class Listing(Input):
    kind: ClassVar[str]
    plural: ClassVar[str]
    public: ClassVar[bool] = False
    """Whether players may read listings of this kind."""

    name: Name

    def summary(self) -> str:
        return ""

    def small_print(self) -> tuple[str, ...]:
        """What the GM wrote in it that its summary leaves out."""
        return ()

    def mentions(self) -> set[str]:
        """The keys of other listings, which cannot be deleted while this one needs them."""
        return set()


class TableRow(Listing):
    """The listings of such a kind, in order, are one of the campaign's random tables."""

    how_to_write: ClassVar[str]

    weight: int = Field(1, ge=1, le=MAX_SIDES, title="Faces of the die that give it")

    @classmethod
    @abstractmethod
    def fields_in(cls, text: str) -> dict[str, Any]:
        """The fields that a pasted row stands for."""

    @abstractmethod
    def as_text(self) -> str:
        """The row as `fields_in` reads it."""


ListingT = TypeVar("ListingT")


class Library:
    """Listings by key, fetched only if a rule asks."""

    def __init__(self, fetch: Callable[[], Mapping[str, Listing]] = dict) -> None:
        self._fetch = fetch

    @cached_property
    def listings(self) -> Mapping[str, Listing]:
        return self._fetch()

    def of(self, kind: type[ListingT]) -> dict[str, ListingT]:
        return {key: each for key, each in self.listings.items() if isinstance(each, kind)}

    def names(self, kind: type) -> dict[str, str]:
        return {key: each.name for key, each in self.listings.items() if isinstance(each, kind)}
