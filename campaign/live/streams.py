"""A Django view authorises a stream, and a small piece of ASGI then holds it open."""

import asyncio

from a2wsgi.asgi_typing import ASGIApp, Receive, Scope, Send, SendEvent
from django.http import HttpRequest, StreamingHttpResponse

from campaign.live.hub import hub
from campaign.live.listeners import Listener
from campaign.log.reading import position_of
from campaign.models import ApiToken, Entry, Membership
from rules.problems import TooOften

MOST_STREAMS = 100
HEARTBEAT_SECONDS = 15
# A program can ignore a comment, but a browser never shows one to the page that waits for it.
COMMENT = b": still here\n\n"
NAMED_EVENT = b"event: heartbeat\ndata:\n\n"
EXTENSION = "blackfile.stream"


def open_stream(
    request: HttpRequest,
    member: Membership,
    *,
    token: ApiToken | None = None,
    session_key: str | None = None,
) -> StreamingHttpResponse:
    if hub.streams_of[member.user_id] >= MOST_STREAMS:
        raise TooOften(f"You have {MOST_STREAMS} streams or pages open already. Close some.", 5)
    if after := request.headers.get("Last-Event-ID") or request.GET.get("after"):
        position = position_of(after, member)
    else:
        log = Entry.objects.filter(campaign=member.campaign_id).order_by("-position")
        position = log.values_list("position", flat=True).first() or 0
    if (scope := request.META.get("asgi.scope")) and request.method == "GET":
        scope["extensions"][EXTENSION]["listener"] = Listener(
            campaign_id=member.campaign_id,
            member_id=member.pk,
            user_id=member.user_id,
            credential=token.pk if token else session_key or "",
            password=member.user.password,
            position=position,
            nudges=None if token else member.nudges,
        )
    return StreamingHttpResponse(
        [b"retry: 2000\n\n"],
        content_type="text/event-stream",
        headers={"Cache-Control": "no-store", "X-Accel-Buffering": "no"},
    )


class HoldStreams:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        granted: dict[object, object] = {}
        scope["extensions"] = {**scope.get("extensions", {}), EXTENSION: granted}

        async def keep_open(event: SendEvent) -> None:
            if granted and event["type"] == "http.response.body":
                event = {**event, "more_body": True}
            await send(event)

        await self.app(scope, receive, keep_open)
        if isinstance(listener := granted.get("listener"), Listener):
            await _hold(listener, receive, send)
        return None


async def _hold(listener: Listener, receive: Receive, send: Send) -> None:
    async def end_on_disconnect() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        listener.outbox.put_nowait(None)

    watcher = asyncio.create_task(end_on_disconnect())
    try:
        with hub.listening(listener):
            while events := await _next_events(listener):
                await send({"type": "http.response.body", "body": events, "more_body": True})
        await send({"type": "http.response.body", "body": b""})
    finally:
        watcher.cancel()


async def _next_events(listener: Listener) -> bytes | None:
    try:
        async with asyncio.timeout(HEARTBEAT_SECONDS):
            return await listener.outbox.get()
    except TimeoutError:
        return COMMENT if listener.nudges is None else NAMED_EVENT
