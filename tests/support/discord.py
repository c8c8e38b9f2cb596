"""A stand-in for Discord's webhooks, on loopback, which holds senders to Discord's docs."""

import json
import re
from collections import defaultdict, deque
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit

SECRETS = {"table": "tAbLe-s3cret_" + "t" * 55, "gm": "gM-s3cret_" + "g" * 58}
URLS = {
    "table": f"https://discord.com/api/webhooks/111111111111111111/{SECRETS['table']}",
    "gm": f"https://discord.com/api/webhooks/222222222222222222/{SECRETS['gm']}",
}


class Received(NamedTuple):
    channel: str | None
    query: dict
    headers: dict
    body: dict


def answers(status, body=None, **headers):
    return lambda handler: handler.answer(status, body or {}, **headers)


def hangs(handler):
    handler.server.hanging.set()
    handler.server.released.wait()


def never_ends(status):
    def pour(handler):
        handler.send_response(status)
        handler.send_header("Retry-After", "30")
        handler.end_headers()
        with suppress(OSError):
            while not handler.server.released.is_set():
                handler.wfile.write(b" " * 4096)

    return pour


class Discord(ThreadingHTTPServer):
    """`channels` has the messages that were saved. `upcoming` overrides the next answers."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.requests = []
        self.channels = defaultdict(list)
        self.upcoming = deque()
        self.hanging, self.released = Event(), Event()
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.released.set()
        self.shutdown()
        self.server_close()

    def lines(self, channel):
        """As a reader sees them, with the escapes gone."""
        return re.sub(r"\\(\W|_)", r"\1", "\n".join(self.channels[channel])).splitlines()

    def stand_in_for(self, site, *more_settings):
        """Call it before the site starts."""
        lines = ["from blackfile.settings import *", f"DISCORD_ORIGIN = {self.origin!r}"]
        (site.folder / "mocked_settings.py").write_text("\n".join([*lines, *more_settings]))
        site.env["DJANGO_SETTINGS_MODULE"] = "mocked_settings"


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        url = urlsplit(self.path)
        path = re.sub(r"^/api/v\d+/", "/api/", url.path)
        channel = next((name for name in URLS if URLS[name] == f"https://discord.com{path}"), None)
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.received = Received(channel, parse_qs(url.query), dict(self.headers), body)
        self.server.requests.append(self.received)
        (self.server.upcoming.popleft() if self.server.upcoming else Handler.execute)(self)

    def execute(self, **headers):
        channel, query, _, body = self.received
        content = body.get("content", "")
        if not re.fullmatch(r"DiscordBot \(\S+, \S+\)", self.headers["User-Agent"]):
            return self.answer(403, {"message": "Blocked", "code": 40333})
        if not channel:
            return self.answer(404, {"message": "Unknown Webhook", "code": 10015})
        if valid := content.strip() and len(content) <= 2000:
            self.server.channels[channel].append(content)
        if query.get("wait") != ["true"]:
            return self.answer(204, None)
        if not valid:
            return self.answer(400, {"message": "Invalid Form Body", "code": 50035})
        return self.answer(200, {"id": "1", "content": content}, **headers)

    def answer(self, status, body, **headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(b"" if body is None else json.dumps(body).encode())

    def log_message(self, *_):
        pass
