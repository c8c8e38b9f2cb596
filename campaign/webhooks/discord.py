"""What Discord's webhooks take, and what their answers mean."""

import asyncio
import math
import re
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from typing import NamedTuple

import httpx
from django.conf import settings
from django.views.decorators.debug import sensitive_variables
from pydantic_core import from_json

LONGEST_MESSAGE = 2000
TIMEOUT_SECONDS = 5
LARGEST_REPLY = 64_000
LONGEST_WAIT = 24 * 60 * 60
SUPPRESS_EMBEDS = 4

URL = re.compile(
    r"(?i:https://(?:(?:canary|ptb)\.)?discord(?:app)?\.com)/api(?:/v[0-9]+)?/webhooks/"
    r"(?P<path>[0-9]{1,20}/[\w-]{1,200})/?(?:\?(?:wait=\w+&?)?(?P<thread>thread_id=[0-9]{1,20})?)?",
    re.ASCII,
)
MARKUP = re.compile(r"[\\*_~`|<>\[\]#@]|(?m:^\s*[0-9]*[-.+])")


class Answer(NamedTuple):
    status: int | None
    """None if there was none in time."""
    wait: float = 0
    """The seconds for which Discord asks to be left alone."""


def secret_path_in(url: str) -> str | None:
    """Only this much is kept, so a request can go to no host but Discord's."""
    found = URL.fullmatch(url.strip())
    return found and "?".join(filter(None, found.group("path", "thread")))


def escaped(text: str) -> str:
    return MARKUP.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", text)


def length(text: str) -> int:
    """In UTF-16 units, which is never fewer than Discord counts."""
    return len(text.encode("utf-16-le")) // 2


@sensitive_variables()
def post(secret_path: str, content: str) -> Answer:
    try:
        return asyncio.run(asyncio.wait_for(_post(secret_path, content), TIMEOUT_SECONDS))
    except (httpx.HTTPError, TimeoutError):
        # The error's own words may quote the URL.
        return Answer(None)


_certificates = cache(httpx.create_ssl_context)


async def _post(secret_path: str, content: str) -> Answer:
    # Without `wait`, a lost message is still a 204. Without a version, waits are in milliseconds.
    url = httpx.URL(f"{settings.DISCORD_ORIGIN}/api/v10/webhooks/{secret_path}")
    agent = f"DiscordBot ({settings.PUBLIC_URL or 'http://localhost'}, {version('blackfile')})"
    async with (
        httpx.AsyncClient(verify=_certificates(), follow_redirects=False) as client,
        client.stream(
            "POST",
            url.copy_set_param("wait", "true"),
            json={"content": content, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS},
            headers={"User-Agent": agent, "Accept-Encoding": "identity"},
        ) as response,
    ):
        if response.status_code == httpx.codes.TOO_MANY_REQUESTS:
            return Answer(response.status_code, await _retry_after(response))
        used_up = response.headers.get("X-RateLimit-Remaining") == "0"
        reset = response.headers.get("X-RateLimit-Reset-After") if used_up else 0
        return Answer(response.status_code, _seconds(reset))


async def _retry_after(response: httpx.Response) -> float:
    body = await anext(response.aiter_raw(LARGEST_REPLY), b"")
    with suppress(ValueError, KeyError, TypeError):
        return _seconds(from_json(body)["retry_after"])
    return _seconds(response.headers.get("Retry-After"))


def _seconds(given: str | float | None) -> float:
    with suppress(ValueError, TypeError, OverflowError):
        if math.isfinite(seconds := float(given or 0)):
            return min(max(seconds, 0), LONGEST_WAIT)
    return 0
