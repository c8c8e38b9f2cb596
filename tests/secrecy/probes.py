"""One valid request, and who may make it. `{kind.name}` stands for an id that the story named."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from rules.registry import GAMES

API = "/api/v1"
THING = re.compile(r"\{(\w+\.\w+)\}")


@dataclass(frozen=True, eq=False)
class Probe:
    method: str
    address: str
    allowed: frozenset
    body: dict = field(default_factory=dict)
    file: tuple[str, bytes] | Callable | None = None
    """A name and its content, or a way to get them from the world."""
    headers: dict = field(default_factory=dict)
    after: Callable | None = None
    """Brings the world to where the request makes sense."""
    games: tuple[str, ...] = tuple(GAMES)
    refusals: tuple[int, ...] = (401, 403, 404)

    def __str__(self):
        extras = (self.body, self.headers, self.after and f"after {self.after.__name__}")
        return " ".join(map(str, (self.method, self.address, *filter(None, extras))))

    @property
    def is_api(self):
        return self.address.startswith(API)

    @property
    def things(self):
        """The first says which campaign the request is about."""
        return list(dict.fromkeys(THING.findall(self._text)))

    def filled(self, ids):
        address, body, headers = json.loads(THING.sub(lambda found: ids[found[1]], self._text))
        return replace(self, address=address, body=body, headers=headers)

    @property
    def _text(self):
        return json.dumps([self.address, self.body, self.headers])


def page(request, allowed, body=None, **more):
    """`request` is a path after its methods, as in "GET POST /account/". A GET has no body."""
    *methods, address = request.split()
    return [
        Probe(method, address, allowed, **more, body=(method != "GET" and body) or {})
        for method in methods
    ]


def api(request, *args, **more):
    return [replace(probe, address=API + probe.address) for probe in page(request, *args, **more)]


def both(*args, **more):
    return page(*args, **more) + api(*args, **more)
