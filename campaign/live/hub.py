"""One reader for each process. Streams hold neither a thread nor a database connection."""

import asyncio
import logging
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from campaign.live.listeners import Listener, deliveries

logger = logging.getLogger(__name__)

POLL_SECONDS = 2
MAX_UNSENT_BATCHES = 50


class Hub:
    def __init__(self) -> None:
        self._listeners: dict[str, set[Listener]] = defaultdict(set)
        self.streams_of: Counter[str] = Counter()
        self._woken: set[str] = set()
        self._alarm = asyncio.Event()
        self._loop: asyncio.AbstractEventLoop | None = None

    def wake(self, campaign_id: str) -> None:
        """Safe from any thread, and in a process that serves no streams."""
        if self._loop and campaign_id in self._listeners:
            self._loop.call_soon_threadsafe(self._wake, campaign_id)

    @contextmanager
    def listening(self, listener: Listener) -> Iterator[None]:
        self._listeners[listener.campaign_id].add(listener)
        self.streams_of[listener.user_id] += 1
        self._wake(listener.campaign_id)
        try:
            yield
        finally:
            self._listeners[listener.campaign_id].remove(listener)
            self.streams_of[listener.user_id] -= 1
            if not self._listeners[listener.campaign_id]:
                del self._listeners[listener.campaign_id]

    def end_streams(self) -> None:
        for listeners in self._listeners.values():
            for listener in listeners:
                listener.outbox.put_nowait(None)

    async def run(self) -> None:
        self._loop = loop = asyncio.get_running_loop()
        next_poll = loop.time()
        try:
            while True:
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(next_poll):
                        await self._alarm.wait()
                # Polling covers whatever wake-ups were lost while Redis was away.
                if loop.time() >= next_poll:
                    self._woken.update(self._listeners)
                    next_poll = loop.time() + POLL_SECONDS
                await self._deliver()
        finally:
            self._loop = None

    def _wake(self, campaign_id: str) -> None:
        self._woken.add(campaign_id)
        self._alarm.set()

    async def _deliver(self) -> None:
        listeners = [one for key in self._woken for one in self._listeners.get(key, ())]
        self._woken.clear()
        self._alarm.clear()
        try:
            owed = await asyncio.to_thread(deliveries, listeners) if listeners else []
        except Exception:
            logger.exception("New entries could not be read; the next poll will try again.")
            return
        for listener, events, position, more, nudges in owed:
            # A reader that has stalled is dropped; it resumes from its last id when it returns.
            if events is None or listener.outbox.qsize() >= MAX_UNSENT_BATCHES:
                listener.outbox.put_nowait(None)
                continue
            listener.position = position
            if nudges is not None:
                listener.nudges = nudges
            if events:
                listener.outbox.put_nowait(events)
            if more:
                self._wake(listener.campaign_id)


hub = Hub()
