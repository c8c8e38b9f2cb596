"""A response as something to compare. Only CSRF tokens, session keys and ids are set aside."""

import hashlib
import io
import re
from dataclasses import dataclass
from difflib import unified_diff
from zipfile import ZipFile

from django.conf import settings

RANDOM_ID = re.compile(r"(?<![0-9a-f])(?:[0-9a-f]{20}|[0-9a-f]{12})(?![0-9a-f])")
CSRF_TOKEN = re.compile(r'(csrfmiddlewaretoken" value="|X-CSRFToken": ")\w{64}')


@dataclass(frozen=True)
class Reply:
    status: int
    text: str
    """The status, the headers and the body."""
    sent_to_sign_in: bool
    changed: list[str]
    """The tables that it left changed in spite of being refused."""

    @property
    def succeeded(self):
        return self.status < 400 and not self.sent_to_sign_in


def text_of(response):
    random_cookies = (settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME)
    head = [
        str(response.status_code),
        *(f"{name}: {value}" for name, value in response.items()),
        *(name if name in random_cookies else str(set_) for name, set_ in response.cookies.items()),
    ]
    body = response.getvalue()
    if response.get("Content-Type") == "application/zip":
        with ZipFile(io.BytesIO(body)) as archive:
            parts = [f"{name}\n{_readable(archive.read(name))}" for name in archive.namelist()]
    else:
        parts = [_readable(body)]
    return CSRF_TOKEN.sub(r"\1", "\n".join([*head, *parts]))


def _readable(content):
    try:
        return content.decode()
    except UnicodeDecodeError:
        return hashlib.sha256(content).hexdigest()


def numbered(text, names):
    """An id goes by its name, or else by its first appearance, so order and identity count."""
    seen = {}
    return RANDOM_ID.sub(
        lambda found: f"<{names.get(found[0]) or seen.setdefault(found[0], len(seen))}>", text
    )


def differences(ones, others):
    """For each key whose texts differ, the first few places where they do."""
    return [
        "\n    ".join([str(key), *_changed_lines(ones.get(key, ""), others.get(key, ""))[:8]])
        for key in ones | others
        if ones.get(key) != others.get(key)
    ]


def _changed_lines(*texts):
    lines = unified_diff(*(re.split(r'\n|,(?=")', text) for text in texts), n=0)
    return [line[:200] for line in list(lines)[2:] if not line.startswith("@@")]
