"""Reading a request's whole body before Django sees it.

A slow sender then holds neither a thread nor a campaign's lock, an oversized body is refused
early, and a chunked one gets the length without which WSGI would read it as empty.
"""

import asyncio
from collections.abc import Iterator
from tempfile import SpooledTemporaryFile
from typing import IO

from a2wsgi.asgi_typing import ASGIApp, HTTPScope, Receive, ReceiveEvent, Scope, Send
from csp.utils import build_policy
from django.conf import settings
from django.db import close_old_connections
from django.http import parse_cookie
from pydantic_core import to_json

from campaign.web.authentication import names_someone
from rules.problems import Invalid, Problem, TooLarge, TooOften

MAX_UPLOAD = 26_000_000
MAX_ARCHIVE = 4_000_000_000
TAKES_AN_ARCHIVE = ("/vault-imports/", "/campaigns/import/")
ARCHIVES_AT_ONCE = 2
LONGEST_SILENCE = 60
CHUNK = 1 << 16
FRAMING = (b"content-length", b"transfer-encoding")


class BufferBodies:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self._archives: set[IO[bytes]] = set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        # Little is kept in memory, since any number of strangers may be sending at once.
        with SpooledTemporaryFile(max_size=CHUNK) as body:
            try:
                if await self._read(scope, receive, body):
                    await self._pass_on(scope, receive, send, body)
            except Problem as problem:
                await _refuse(problem, send, as_json=scope["path"].startswith("/api/"))
            finally:
                self._archives.discard(body)

    async def _read(self, scope: HTTPScope, receive: Receive, body: IO[bytes]) -> bool:
        """False if the sender went away."""
        headers, most = dict(scope["headers"]), settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        declared = int(headers.get(b"content-length", 0))
        if not declared and b"transfer-encoding" not in headers:
            await receive()
            return True
        more = True
        while True:
            if (size := max(declared, body.tell())) > most:
                most = await self._room_for(size, scope, body)
            if not more:
                return True
            try:
                async with asyncio.timeout(LONGEST_SILENCE):
                    event = await receive()
            except TimeoutError:
                raise Invalid.field(None, "The request stopped arriving part-way.") from None
            if event["type"] != "http.request":
                return False
            body.write(event.get("body", b""))
            more = event.get("more_body", False)

    async def _room_for(self, size: int, scope: HTTPScope, body: IO[bytes]) -> int:
        """Strangers must not be able to fill the disk."""
        headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
        is_upload = headers.get(b"content-type", "").startswith("multipart/")
        most = MAX_ARCHIVE if scope["path"].endswith(TAKES_AN_ARCHIVE) else MAX_UPLOAD
        if size > most or not is_upload or not await asyncio.to_thread(_is_known, headers):
            raise TooLarge.body()
        if size <= MAX_UPLOAD:
            return MAX_UPLOAD
        if len(self._archives) >= ARCHIVES_AT_ONCE:
            raise TooOften("Other large ZIPs are being imported. Try again in a minute.", 60)
        self._archives.add(body)
        return most

    async def _pass_on(
        self, scope: HTTPScope, receive: Receive, send: Send, body: IO[bytes]
    ) -> None:
        headers = [(name, value) for name, value in scope["headers"] if name not in FRAMING]
        scope["headers"] = [*headers, (b"content-length", b"%d" % body.tell())]
        unread = _replayed(body)

        async def replay() -> ReceiveEvent:
            return next(unread, None) or await receive()

        await self.app(scope, replay, send)


def _is_known(headers: dict[bytes, str]) -> bool:
    cookies = parse_cookie(headers.get(b"cookie", ""))
    try:
        return names_someone(
            token=headers.get(b"authorization", "").rpartition(" ")[2],
            session_key=cookies.get(settings.SESSION_COOKIE_NAME, ""),
        )
    finally:
        close_old_connections()


def _replayed(body: IO[bytes]) -> Iterator[ReceiveEvent]:
    body.seek(0)
    while len(chunk := body.read(CHUNK)) == CHUNK:
        yield {"type": "http.request", "body": chunk, "more_body": True}
    yield {"type": "http.request", "body": chunk}


async def _refuse(problem: Problem, send: Send, *, as_json: bool) -> None:
    errors = [fault._asdict() for fault in problem.faults]
    body = to_json({"type": "client_error", "errors": errors}) if as_json else str(problem).encode()
    fields = {
        "content-type": "application/json" if as_json else "text/plain; charset=utf-8",
        "content-length": str(len(body)),
        "content-security-policy": build_policy(),
        "x-content-type-options": "nosniff",
    }
    if isinstance(problem, TooOften):
        fields["retry-after"] = str(problem.wait_seconds)
    headers = [(name.encode(), value.encode()) for name, value in fields.items()]
    await send({"type": "http.response.start", "status": problem.status, "headers": headers})
    await send({"type": "http.response.body", "body": body})
