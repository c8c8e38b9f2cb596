"""The environment's variables, checked. A wrong one stops start-up with its fix."""

import ipaddress
import os
import re
from typing import Any
from urllib.parse import SplitResult, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

# All that Django accepts in a Host header.
HOST = re.compile(r"[a-z0-9.-]+|[a-f0-9.]*:[a-f0-9.:]+")


def _text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def _url(name: str, schemes: tuple[str, ...], example: str) -> SplitResult | None:
    """The value is never repeated in a message, since it may hold a password."""
    if not (text := _text(name)):
        return None
    try:
        url = urlsplit(text)
        url.port  # noqa: B018 - reading it checks it
    except ValueError:
        url = None
    # An @ after the host is the end of a password that held a /, ? or #.
    if url is None or url.scheme not in schemes or "@" in url.path + url.query + url.fragment:
        raise ImproperlyConfigured(
            f"{name} cannot be read. Write it like {example}, and percent-encode any password."
        )
    return url


def public_url() -> str:
    example = "https://games.example.org"
    url = _url("BLACKFILE_URL", ("http", "https"), example)
    if url is None:
        return ""
    if not url.hostname or "@" in url.netloc or url.path.strip("/") or url.query or url.fragment:
        raise ImproperlyConfigured(f"BLACKFILE_URL is a scheme and a host alone, like {example}.")
    if not HOST.fullmatch(url.hostname):
        raise ImproperlyConfigured(
            "The host in BLACKFILE_URL takes only letters, digits, dots and hyphens. "
            "Write an accented name in its xn-- form."
        )
    # A browser leaves the usual port out of the origin that it sends.
    usual = ":443" if url.scheme == "https" else ":80"
    return f"{url.scheme}://{url.netloc.lower().removesuffix(usual)}"


def postgres() -> dict[str, Any] | None:
    schemes = ("postgres", "postgresql", "psql", "pgsql")
    example = "postgres://user:password@host/name"
    if not (url := _url("DATABASE_URL", schemes, example)):
        return None
    if not url.path.strip("/"):
        raise ImproperlyConfigured(f"DATABASE_URL ends with the database's name: {example}.")
    config: dict[str, Any] = environ.Env.db_url_config(_text("DATABASE_URL"))
    return config


def redis_url() -> str:
    url = _url("REDIS_URL", ("redis", "rediss"), "redis://host:6379/0")
    if url and not (url.path.strip("/") or "0").isdigit():
        raise ImproperlyConfigured("REDIS_URL ends with a database's number: redis://host:6379/0.")
    return _text("REDIS_URL")


def other_hosts() -> list[str]:
    hosts = [host.strip() for host in _text("BLACKFILE_OTHER_HOSTS").split(",") if host.strip()]
    if any(re.search(r"/|:[0-9]+$", host) for host in hosts):
        raise ImproperlyConfigured(
            "BLACKFILE_OTHER_HOSTS lists names alone, with no port: nas.local,10.0.0.5,[fd00::5]."
        )
    return hosts


def proxies() -> list[str]:
    listed = _text("BLACKFILE_PROXIES", "127.0.0.1,::1").split(",")
    try:
        return [str(ipaddress.ip_network(each.strip())) for each in listed]
    except ValueError as error:
        detail = (
            f"BLACKFILE_PROXIES lists addresses or networks, like 10.0.0.2,172.16.0.0/12: {error}."
        )
        raise ImproperlyConfigured(detail) from None


def debug() -> bool:
    on: bool = environ.Env().bool("BLACKFILE_DEBUG", False)
    if on and public_url():
        raise ImproperlyConfigured(
            "BLACKFILE_DEBUG shows secrets to whoever causes an error. "
            "Unset it on a site with BLACKFILE_URL, or with --lan."
        )
    return on


def api_rate() -> int:
    text = _text("BLACKFILE_API_RATE", "10000")
    if not (text.isdecimal() and int(text)):
        raise ImproperlyConfigured("BLACKFILE_API_RATE is a number of requests a minute, like 600.")
    return int(text)
