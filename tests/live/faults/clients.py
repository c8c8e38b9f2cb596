"""Clients that outlast a fault in the ways that the API's documentation asks of them."""

import json
import secrets
from contextlib import suppress
from itertools import cycle
from threading import Thread

import httpx

from tests.live.faults.cluster import PATIENCE
from tests.support.api import Caller
from tests.support.services import eventually


class Retrying(Caller):
    """Takes the web processes in turn, and repeats a request under its key until one answers."""

    def __init__(self, caller, urls):
        super().__init__(caller.name, caller.token, httpx.Client())
        self._callers = cycle(
            [Caller(self.name, self.token, httpx.Client(base_url=url, timeout=60)) for url in urls]
        )
        self.retries = 0

    def send(self, method, path, body=None, **headers):
        headers.setdefault("Idempotency-Key", secrets.token_hex())

        def answered():
            with suppress(httpx.TransportError):
                response = next(self._callers).send(method, path, body, **headers)
                if response.status_code < 500:
                    return response
            self.retries += 1
            return None

        return eventually(answered, PATIENCE)


class Listening(Thread):
    """Follows a campaign's stream on one web process, resuming wherever it breaks."""

    def __init__(self, game, url):
        super().__init__(daemon=True)
        self.game, self.url = game, url
        self.seen = [game.gm.post(f"{game.path}messages/", text="Ready?")["entry"]["id"]]
        self.wanted = True
        self.start()

    def run(self):
        with httpx.Client(base_url=self.url, timeout=60) as self._http:
            eventually(self._listen, PATIENCE * 5, ignoring=httpx.TransportError)

    def _listen(self):
        if not self.wanted:
            return True
        headers = {"Authorization": f"Bearer {self.game.gm.token}", "Last-Event-ID": self.seen[-1]}
        with self._http.stream("GET", f"/api/v1/{self.game.path}stream/", headers=headers) as reply:
            for line in reply.iter_lines():
                if not self.wanted:
                    return True
                if line.startswith("data: "):
                    self.seen.append(json.loads(line.removeprefix("data: "))["id"])
        return False

    def hears(self, entry_id, seconds=PATIENCE):
        eventually(lambda: entry_id in self.seen, seconds)
