"""Reading a request's whole body before Django sees it.

A slow sender then holds neither a thread nor a campaign's lock, an oversized body is refused
early, and a chunked one gets the length without which WSGI would read it as empty.
"""

from collections.abc import Iterator
from tempfile import SpooledTemporaryFile
from typing import IO

from a2wsgi.asgi_typing import ASGIApp, Receive, ReceiveEvent, Scope, Send
from django.conf import settings
from pydantic_core import to_json

from rules.problems import TooLarge

MAX_UPLOAD = 26_000_000
MAX_ARCHIVE = 4_000_000_000
TAKES_AN_ARCHIVE = ("/vault-imports/", "/campaigns/import/")
CHUNK = 1 << 16
FRAMING = (b"content-length", b"transfer-encoding")


class BufferBodies:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        is_upload = dict(scope["headers"]).get(b"content-type", b"").startswith(b"multipart/")
        small = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        large = MAX_ARCHIVE if scope["path"].endswith(TAKES_AN_ARCHIVE) else MAX_UPLOAD
        with SpooledTemporaryFile(max_size=small) as body:
            more = True
            while more:
                event = await receive()
                if event["type"] != "http.request":
                    return
                body.write(event.get("body", b""))
                more = event.get("more_body", False)
                if body.tell() > (large if is_upload else small):
                    await _refuse(send, as_json=scope["path"].startswith("/api/"))
                    return
            headers = [(name, value) for name, value in scope["headers"] if name not in FRAMING]
            scope["headers"] = [*headers, (b"content-length", b"%d" % body.tell())]
            unread = _replayed(body)

            async def replay() -> ReceiveEvent:
                return next(unread, None) or await receive()

            await self.app(scope, replay, send)


def _replayed(body: IO[bytes]) -> Iterator[ReceiveEvent]:
    body.seek(0)
    while len(chunk := body.read(CHUNK)) == CHUNK:
        yield {"type": "http.request", "body": chunk, "more_body": True}
    yield {"type": "http.request", "body": chunk}


async def _refuse(send: Send, *, as_json: bool) -> None:
    problem = TooLarge.body()
    errors = [fault._asdict() for fault in problem.faults]
    body = to_json({"type": "client_error", "errors": errors}) if as_json else str(problem).encode()
    content_type = b"application/json" if as_json else b"text/plain; charset=utf-8"
    headers = [(b"content-type", content_type)]
    await send({"type": "http.response.start", "status": problem.status, "headers": headers})
    await send({"type": "http.response.body", "body": body})
