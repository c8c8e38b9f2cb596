import mmap
import socket
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from itertools import repeat
from pathlib import Path

import httpx
import pytest

from tests.support.services import eventually
from tests.support.visitor import Visitor

MEGABYTE = b"x" * 1_000_000
JSON, UPLOAD = "application/json", "multipart/form-data; boundary=b"


def promising(site, path, size, content_type, token=None):
    """A request that declares its size, and has sent none of its body yet."""
    connection = HTTPConnection("127.0.0.1", site.port, timeout=30)
    headers = {"Content-Length": size, "Content-Type": content_type}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    connection.request("POST", f"/api/v1/{path}", headers=headers)
    return closing(connection)


@pytest.mark.parametrize(
    ("path", "size", "content_type", "signed_in"),
    [
        ("messages/", 1_000_001, JSON, True),
        ("uploads/", 26_000_001, UPLOAD, True),
        ("vault-imports/", 4_000_000_001, UPLOAD, True),
        ("vault-imports/", 1_000_001, JSON, True),
        ("uploads/", 1_000_001, UPLOAD, False),
        ("vault-imports/", 1_000_001, UPLOAD, False),
    ],
)
def test_a_declared_size_is_refused_before_it_is_sent(
    site, game, path, size, content_type, signed_in
):
    token = site.gm.token if signed_in else "bf_wrong"
    with promising(site, game.path + path, size, content_type, token) as request:
        reply = request.getresponse()
        assert (reply.status, reply.getheader("Content-Type")) == (413, JSON)
        assert b"1 MB, or once you are signed in, 25 MB for an upload" in reply.read()


@pytest.mark.parametrize(
    ("megabytes", "content_type", "signed_in"),
    [(2, JSON, True), (27, UPLOAD, True), (2, UPLOAD, False), (1200, UPLOAD, True)],
)
def test_a_chunked_body_is_refused_as_it_passes_the_limit(
    gm, game, megabytes, content_type, signed_in
):
    headers = {"Content-Type": content_type}
    if signed_in:
        headers["Authorization"] = f"Bearer {gm.token}"
    url = f"/api/v1/{game.path}uploads/"
    reply = gm.http.post(url, content=repeat(MEGABYTE, megabytes), headers=headers)
    assert (reply.status_code, reply.json()["errors"][0]["code"]) == (413, "too_large")


def test_a_browser_may_upload_only_once_it_has_signed_in(site, game):
    browser, file = Visitor(site.url), {"file": ("a.txt", MEGABYTE * 2)}
    refused = browser.submit(f"/{game.path}uploads/", file)
    assert (refused.status_code, "once you are signed in" in refused.text) == (413, True)
    browser.sign_in("gwen")
    assert browser.submit(f"/{game.path}uploads/", file).status_code < 400
    assert len(site.gm.get(f"{game.path}uploads/")["results"]) == 1


def test_an_upload_is_at_most_25_mb(gm, game):
    assert gm.send_file(f"{game.path}uploads/", "a.txt", MEGABYTE * 25).status_code == 201
    refused = gm.send_file(f"{game.path}uploads/", "a.txt", MEGABYTE * 25 + b"x")
    assert (refused.status_code, "at most 25 MB" in refused.text) == (413, True)


def test_a_forms_fields_are_limited_even_beside_an_upload(site, game):
    browser, path = Visitor(site.url), f"/{game.path}uploads/"
    browser.sign_in("gwen")
    long = browser.submit(path, {"file": ("a.txt", b"x")}, note="x" * 2_000_000)
    assert (long.status_code, "1 MB" in long.text) == (413, True)
    many = browser.submit(path, **{f"field{number}": "x" for number in range(20_000)})
    assert (many.status_code, "too many" in many.text) == (413, True)


def test_only_two_large_archives_arrive_at_once(site, gm, game):
    path = f"{game.path}vault-imports/"

    def another():
        return gm.send_file(path, "a.zip", MEGABYTE * 27)

    with ExitStack() as arriving:
        for _ in range(2):
            request = arriving.enter_context(promising(site, path, 10**9, UPLOAD, gm.token))
            # More than the sockets can hold, so the server has begun to read it.
            request.send(MEGABYTE * 50)
        refused = another()
        assert (refused.status_code, refused.headers["Retry-After"]) == (429, "60")
    eventually(lambda: "not a ZIP" in another().text)


def test_a_crowd_of_unfinished_requests_fills_neither_memory_nor_threads(site):
    def megabytes_in_use():
        pages = Path(f"/proc/{site.server.pid}/statm").read_text().split()[1]
        return int(pages) * mmap.PAGESIZE // 10**6

    before = megabytes_in_use()
    with ExitStack() as crowd:
        for _ in range(300):
            request = crowd.enter_context(promising(site, "campaigns/", 1_000_000, JSON))
            request.sock.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1 << 16)
            request.send(MEGABYTE[1:])
        assert httpx.get(f"{site.url}/healthz", timeout=60).text == "ok"
        assert megabytes_in_use() - before < 150
