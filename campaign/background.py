"""Background work that keeps no request waiting."""

import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

from django.db import connection, transaction

logger = logging.getLogger(__name__)

TURN_SECONDS = 5
HOLD_SECONDS = 0.4
BREATH_SECONDS = 0.1

Errand = Callable[[str], object]

_courier = ThreadPoolExecutor(max_workers=1, thread_name_prefix="courier")
_waiting: set[tuple[Errand, str]] = set()


def hand_off(errand: Errand, campaign_id: str) -> None:
    """Run `errand` on another thread once the transaction commits.

    An errand is only a wake-up: the work it points to is in the database, where a sweep or a
    poll finds it anyway. So a failure loses nothing, and one that is waiting is not repeated.
    """

    def queue() -> None:
        if (errand, campaign_id) not in _waiting:
            _waiting.add((errand, campaign_id))
            _courier.submit(_run, errand, campaign_id)

    transaction.on_commit(queue)


def _run(errand: Errand, campaign_id: str) -> None:
    _waiting.discard((errand, campaign_id))
    try:
        errand(campaign_id)
    except Exception as error:  # noqa: BLE001
        logger.warning("A wake-up was not sent, so its work will be a little late: %s", error)


def breathe() -> None:
    """Between two transactions, SQLite's other writers need a moment to notice that it is free."""
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(BREATH_SECONDS)


def for_a_moment(steps: Iterator[object]) -> bool:
    """One short transaction, since on SQLite each keeps every campaign waiting.

    Each step is taken by fetching it. Returns whether there may be more.
    """
    with transaction.atomic():
        deadline = time.monotonic() + HOLD_SECONDS
        return any(time.monotonic() > deadline for _ in steps)


def in_batches(steps: Iterator[object]) -> None:
    more = True
    while more:
        more = for_a_moment(steps)
        breathe()


def for_a_while(step: Callable[[], bool]) -> bool:
    """Take steps while there are more, but leave a long job for later so that others get a turn.

    Returns whether there are more.
    """
    deadline = time.monotonic() + TURN_SECONDS
    while more := step():
        if time.monotonic() > deadline:
            break
        breathe()
    return more
