import itertools
from collections.abc import Mapping, Sequence
from typing import Any

from django.http import Http404
from typing_extensions import TypedDict

from campaign.log.writing import append
from campaign.models import Campaign, Entry, LibraryEntry, Membership, User
from campaign.models.ids import new_id
from rules.fields import key_of
from rules.library import Listing
from rules.outcomes import to_gm, to_table
from rules.problems import Invalid, Refusal

MAX_LISTINGS = 2000


class ListingView(TypedDict):
    key: str
    kind: str
    name: str
    summary: str
    listing: dict[str, Any]


def listings_for(member: Membership) -> dict[str, Listing]:
    """The one place that decides what a member sees of the library."""
    listings = member.campaign.library.listings.items()
    return {key: listing for key, listing in listings if member.is_gm or listing.public}


def listing_for(member: Membership, key: str) -> Listing:
    try:
        return listings_for(member)[key]
    except KeyError:
        raise Http404 from None


def listing_view(key: str, listing: Listing) -> ListingView:
    return {
        "key": key,
        "kind": listing.kind,
        "name": listing.name,
        "summary": listing.summary(),
        "listing": listing.model_dump(),
    }


def stock(campaign: Campaign, listings: Mapping[str, Listing]) -> None:
    LibraryEntry.objects.bulk_create(
        LibraryEntry(
            campaign=campaign, key=key, kind=each.kind, listing=each.model_dump(mode="json")
        )
        for key, each in listings.items()
    )


def store(campaign: Campaign, actor: User, listing: Listing, key: str | None) -> tuple[str, Entry]:
    """Add a listing, or with a key replace one. The caller holds the campaign's lock."""
    others = {k: each for k, each in campaign.library.listings.items() if k != key}
    wanted = key_of(listing.name)
    if not wanted:
        raise Invalid.field("listing.name", "A name needs a letter or a digit.")
    if any(key_of(each.name) == wanted for each in others.values()):
        raise Refusal("name_taken", f"The library already has something called {listing.name}.")
    _require_room_for(len(others) + 1)
    key = key or (f"{wanted}_{new_id()[:4]}" if wanted in others else wanted)
    stored = {"kind": listing.kind, "listing": listing.model_dump(mode="json")}
    _, is_new = campaign.library_entries.update_or_create(key=key, defaults=stored)
    text = f"{listing.name} {'joins' if is_new else 'is changed in'} the library."
    return key, _revise(campaign, actor, listing, text)


def restock(campaign: Campaign, actor: User, kind: type[Listing], new: Sequence[Listing]) -> Entry:
    """Replace every listing of a kind that no sheet or other listing mentions."""
    kept = {k: each for k, each in campaign.library.listings.items() if not isinstance(each, kind)}
    taken = {*kept, *(key_of(each.name) for each in kept.values())}
    keyed: dict[str, Listing] = {}
    for listing in new:
        names = (f"{listing.name[:74]} {n}" if n > 1 else listing.name for n in itertools.count(1))
        name = next(name for name in names if key_of(name) and key_of(name) not in taken)
        taken.add(key_of(name))
        keyed[key_of(name)] = listing.but(name=name)
    _require_room_for(len(kept) + len(keyed))
    campaign.library_entries.filter(kind=kind.kind).delete()
    stock(campaign, keyed)
    return _revise(campaign, actor, new[0], f"The library has new {kind.plural.lower()}.")


def discard(campaign: Campaign, actor: User, key: str) -> Entry:
    listings = campaign.library.listings
    for other in listings.values():
        if key in other.mentions():
            raise Refusal("in_use", f"{other.name} needs {listings[key].name}. Change it first.")
    campaign.library_entries.filter(key=key).delete()
    return _revise(campaign, actor, listings[key], f"{listings[key].name} leaves the library.")


def _require_room_for(listings: int) -> None:
    if listings > MAX_LISTINGS:
        raise Refusal("too_many", f"A library holds at most {MAX_LISTINGS:,} listings.")


def _revise(campaign: Campaign, actor: User, listing: Listing, text: str) -> Entry:
    campaign.library_revision = new_id()
    campaign.save(update_fields=["library_revision"])
    return append(campaign, actor, "library", [(to_table if listing.public else to_gm)(text)])
