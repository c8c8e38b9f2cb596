"""The web server. Django runs as WSGI on threads, which is faster than its ASGI handler and
lets a stream stay open without a thread or a database connection."""

import asyncio
import socket
from collections.abc import Callable
from typing import Any

import uvicorn
from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application

from blackfile.bodies import BufferBodies
from campaign.live.fanout import relay_from_redis
from campaign.live.hub import hub
from campaign.live.streams import HoldStreams


class Server(uvicorn.Server):
    def __init__(self, host: str, port: int, when_ready: Callable[[], None]) -> None:
        django: Any = get_wsgi_application()
        app = BufferBodies(HoldStreams(WSGIMiddleware(django, workers=settings.WEB_THREADS)))
        super().__init__(
            uvicorn.Config(
                app,
                host=host,
                port=port,
                interface="asgi3",
                lifespan="off",
                ws="none",
                log_config=None,
                access_log=False,
                forwarded_allow_ips=settings.PROXIES,
                server_header=False,
                # The default of 5 s is httpx's too, so a bot could send just as we hang up.
                timeout_keep_alive=120,
                timeout_graceful_shutdown=5,
            )
        )
        self._when_ready = when_ready
        self._readers: list[asyncio.Task[None]] = []

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._readers = [asyncio.create_task(hub.run()), asyncio.create_task(relay_from_redis())]
        self._when_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        hub.end_streams()
        await super().shutdown(sockets)
        for reader in self._readers:
            reader.cancel()
