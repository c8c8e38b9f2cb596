"""Searching the log. Play never waits for the index: a sweep fills it, and a search reads
through whatever is newer."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice, product

from django.db.models import F, OuterRef, Subquery
from django.db.models.functions import Coalesce
from django.urls import reverse

from campaign.access import campaign_lock
from campaign.log.reading import EntryView, entries_for, entry_view, owners_of
from campaign.models import Campaign, Entry, IndexedThrough, LogWord, Membership
from campaign.models.words import BLOCK
from campaign.words import Hit, Query, matches, snippet, words_in

LONGEST_TAIL = 40
BATCH = 2000


def campaigns_due_indexing() -> Iterable[str]:
    tail = Entry.objects.filter(campaign=OuterRef("pk"), position__gt=OuterRef("through"))
    overflow = tail.order_by("position").values("position")[LONGEST_TAIL : LONGEST_TAIL + 1]
    return (
        Campaign.objects.alias(through=Coalesce(F("indexed_through__position"), 0))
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
        LogWord.objects.bulk_create(
            LogWord(campaign_id=campaign_id, key=word.encode(), reader=reader, block=at, bits=bits)
            for (word, reader, at), bits in found.items()
        )
        through.save()
    return len(entries) == BATCH


def search_log(member: Membership, query: Query, offset: int, limit: int) -> list[Hit]:
    """Newest first."""
    end = offset + limit
    marks = IndexedThrough.objects.filter(campaign=member.campaign_id)
    through = marks.values_list("position", flat=True).first() or 0
    entries = entries_for(member).order_by("-position")
    tail = (entry_view(each, member) for each in entries.filter(position__gt=through).iterator())
    views = list(islice((view for view in tail if matches(query, " ".join(_texts(view)))), end))
    indexed = (position for position in _positions(member, query) if position <= through)
    positions = list(islice(indexed, max(0, offset - len(views)), end - len(views)))
    views = views[offset:]
    if positions:
        views += (entry_view(each, member) for each in entries.filter(position__in=positions))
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
    readers = ["table", "gm"] if member.is_gm else ["table", member.pk, *member.character_ids]
    index = LogWord.objects.filter(campaign=member.campaign_id, reader__in=readers)
    common: dict[int, int] | None = None
    for wanted in query:
        blocks: dict[int, int] = defaultdict(int)
        for block, bits in index.filter(wanted.in_an_index).values_list("block", "bits"):
            blocks[block] |= bits if common is None else bits & common.get(block, 0)
        common = {block: bits for block, bits in blocks.items() if bits}
        if not common:
            return
    for block, bits in sorted((common or {}).items(), reverse=True):
        yield from (block * BLOCK + bit for bit in reversed(range(BLOCK)) if bits >> bit & 1)
