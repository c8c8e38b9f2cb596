"""How often things may be asked for. Each process counts by itself, in memory, so that no request
waits on Redis or writes to the database just to be counted."""

import hashlib
import ipaddress
import math
import time
from collections import Counter
from threading import RLock

from django.conf import settings
from django.http import HttpRequest

from rules.phrases import duration
from rules.problems import TooOften

MOST_REMEMBERED = 500_000
HOME_NETWORK_BITS = 64


class Rate:
    def __init__(self, things: str, most: int, minutes: int) -> None:
        self.things, self.most, self.minutes = things, most, minutes
        self._lock = RLock()
        self.reset()

    def reset(self) -> None:
        self._ends = time.time() + self.minutes * 60
        self._counts: Counter[str] = Counter()
        self._seen: set[bytes] = set()

    def check(self, who: str) -> None:
        with self._lock:
            wait = math.ceil(self._ends - time.time())
            if wait <= 0 or len(self._counts) + len(self._seen) > MOST_REMEMBERED:
                self.reset()
            elif self._counts[who] >= self.most:
                limit = f"{self.most:,} {self.things} in {duration(self.minutes)}"
                raise TooOften(f"That is more than {limit}. Try again in {wait} seconds.", wait)

    def spend(self, who: str) -> None:
        with self._lock:
            self.check(who)
            self._counts[who] += 1

    def spend_if_new(self, who: str, value: str) -> None:
        """One person's mistakes are the same few, so they never use up a table's allowance."""
        tried = hashlib.blake2b(f"{who}\n{value}".encode(), digest_size=12).digest()
        if tried not in self._seen or time.time() >= self._ends:
            self.spend(who)
            self._seen.add(tried)


def address_of(request: HttpRequest) -> str:
    """One IPv6 connection has a whole network of addresses to choose from."""
    address: str = request.META.get("REMOTE_ADDR") or ""
    if ":" not in address or "." in address:
        return address
    try:
        return str(ipaddress.ip_network((address, HOME_NETWORK_BITS), strict=False)[0])
    except ValueError:
        return address


API_REQUESTS = Rate("requests", settings.API_RATE, 1)
NAMES_TRIED = Rate("different names from one address", 200, 10)
WRONG_INVITES = Rate("wrong invite codes from one address", 200, 10)
SIGN_UPS = Rate("tries at joining from one address", 200, 60)
PASSWORD_CHANGES = Rate("tries at changing a password", 20, 10)
ARCHIVES = Rate("exports and imports", 120, 60)
