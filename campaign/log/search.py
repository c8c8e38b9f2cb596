"""Searching the log. Play never waits for the index: a sweep fills it, and a search reads
through whatever is newer."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice, product
from typing import Any

from django.db.models import F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.urls import reverse

from campaign.access import campaign_lock
from campaign.bulk import insert_rows
from campaign.log.reading import EntryView, entries_for, entry_view, owners_of
from campaign.models import Campaign, Entry, IndexedThrough, LogWord, Membership
from campaign.models.words import BLOCK
from campaign.prepared import prepared
from campaign.words import Hit, Query, matches, snippet, words_in

LONGEST_TAIL = 40
READ_AT_ONCE = 200
BATCH = 2000


def campaigns_due_indexing() -> Iterable[str]:
    tail = Entry.objects.filter(campaign=OuterRef("pk"), position__gt=OuterRef("through"))
    overflow = tail.order_by("position").values("position")[LONGEST_TAIL : LONGEST_TAIL + 1]
    return (
        Campaign.objects.filter(discard_at=None)
        .alias(through=Coalesce(F("indexed_through__position"), 0))
        .alias(overflow=Subquery(overflow))
        .filter(overflow__isnull=False)
        .values_list("pk", flat=True)
    )


def index_a_batch(campaign_id: str) -> bool:
    """Whether there may be more to do."""
    with campaign_lock(pk=campaign_id):
        through, _ = IndexedThrough.objects.get_or_create(campaign_id=campaign_id)
        tail = Entry.objects.filter(campaign=campaign_id, position__gt=through.position)
        entries = list(tail.defer("changes").order_by("position")[:BATCH])
        found: dict[tuple[str, str, int], int] = defaultdict(int)
        for entry in entries:
            block, bit = divmod(entry.position, BLOCK)
            for line in entry.lines:
                readers = {"table": ["table"], "owner": ["gm", *owners_of(entry)], "gm": ["gm"]}
                for word, reader in product(words_in(line["text"]), readers[line["audience"]]):
                    found[word, reader, block] |= 1 << bit
            through.position = entry.position
        rows = ((campaign_id, word.encode(), *at, bits) for (word, *at), bits in found.items())
        insert_rows(LogWord, ["campaign_id", "key", "reader", "block", "bits"], rows)
        through.save()
    return len(entries) == BATCH


@prepared
def _indexed_through(campaign_id: str) -> QuerySet[IndexedThrough, Any]:
    return IndexedThrough.objects.filter(campaign=campaign_id).values_list("position", flat=True)


@prepared
def _tail(member: Membership) -> QuerySet[Entry]:
    marks = IndexedThrough.objects.filter(campaign=member.campaign_id).values("position")
    newer = entries_for(member).filter(position__gt=Coalesce(Subquery(marks), 0))
    return newer.order_by("-position")[:READ_AT_ONCE]


@prepared
def _blocks(member: Membership, keys: tuple[bytes, bytes]) -> QuerySet[LogWord, Any]:
    readers = ["table", "gm"] if member.is_gm else ["table", member.pk, *member.character_ids]
    index = LogWord.objects.filter(campaign=member.campaign_id, reader__in=readers)
    return index.filter(key__range=keys).values_list("block", "bits")


def _unindexed(member: Membership) -> Iterator[Entry]:
    """Newest first. There are many only just after an upgrade or an import."""
    yield from (newest := _tail(member))
    if len(newest) == READ_AT_ONCE:
        through = next(iter(_indexed_through(member.campaign_id)), 0)
        older = entries_for(member).filter(position__gt=through, position__lt=newest[-1].position)
        yield from older.order_by("-position").iterator()


def search_log(member: Membership, query: Query, offset: int, limit: int) -> list[Hit]:
    """Newest first."""
    end = offset + limit
    tail = ((each.position, entry_view(each, member)) for each in _unindexed(member))
    found = dict(islice((at for at in tail if matches(query, " ".join(_texts(at[1])))), end))
    # The index is read second, so whatever it has taken in meanwhile is found at least once.
    indexed = (at for at in _positions(member, query) if at not in found)
    positions = [*found, *islice(indexed, end - len(found))][offset:]
    if missing := [at for at in positions if at not in found]:
        entries = entries_for(member).filter(position__in=missing)
        found |= {each.position: entry_view(each, member) for each in entries}
    views = [found[at] for at in positions if at in found]
    log = reverse("log", args=[member.campaign_id])
    return [
        {
            "type": "entry",
            "id": view["id"],
            "title": f"Session {view['session']}" if view["session"] else "Between sessions",
            "snippet": snippet(query, _texts(view)),
            "url": f"{log}?at={view['id']}",
        }
        for view in views
    ]


def _texts(view: EntryView) -> list[str]:
    return [view["text"], *(note["text"] for note in view["notes"])]


def _positions(member: Membership, query: Query) -> Iterator[int]:
    common: dict[int, int] | None = None
    for wanted in query:
        blocks: dict[int, int] = defaultdict(int)
        for block, bits in _blocks(member, wanted.keys):
            blocks[block] |= bits if common is None else bits & common.get(block, 0)
        common = {block: bits for block, bits in blocks.items() if bits}
        if not common:
            return
    for block, bits in sorted((common or {}).items(), reverse=True):
        yield from (block * BLOCK + bit for bit in reversed(range(BLOCK)) if bits >> bit & 1)
