"""Reading a request's whole body before Django sees it.

A slow sender then holds neither a thread nor a campaign's lock, an oversized body is refused
early, and a chunked one gets the length without which WSGI would read it as empty.
"""

from a2wsgi.asgi_typing import ASGIApp, Receive, ReceiveEvent, Scope, Send
from django.conf import settings
from pydantic_core import to_json

from rules.problems import TooLarge

FRAMING = (b"content-length", b"transfer-encoding")


class BufferBodies:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        body, more = bytearray(), True
        while more:
            event = await receive()
            if event["type"] != "http.request":
                return
            body += event.get("body", b"")
            more = event.get("more_body", False)
            if len(body) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
                await _refuse(send, as_json=scope["path"].startswith("/api/"))
                return

        unread: list[ReceiveEvent] = [{"type": "http.request", "body": bytes(body)}]

        async def replay() -> ReceiveEvent:
            return unread.pop() if unread else await receive()

        headers = [(name, value) for name, value in scope["headers"] if name not in FRAMING]
        scope["headers"] = [*headers, (b"content-length", b"%d" % len(body))]
        await self.app(scope, replay, send)


async def _refuse(send: Send, *, as_json: bool) -> None:
    problem = TooLarge.body()
    errors = [fault._asdict() for fault in problem.faults]
    body = to_json({"type": "client_error", "errors": errors}) if as_json else str(problem).encode()
    content_type = b"application/json" if as_json else b"text/plain; charset=utf-8"
    headers = [(b"content-type", content_type)]
    await send({"type": "http.response.start", "status": problem.status, "headers": headers})
    await send({"type": "http.response.body", "body": body})
