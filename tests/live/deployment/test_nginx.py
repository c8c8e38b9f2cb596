"""deploy/nginx.conf in a real nginx, with only its names, ports and certificate changed."""

import os
import re
import ssl
import subprocess
from types import SimpleNamespace

import httpx
import pytest

from tests.support.api import Caller, Game
from tests.support.services import eventually, free_port, program
from tests.support.site import Site
from tests.support.visitor import Visitor
from tests.support.wheel import ROOT

AROUND_IT = """
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    include blackfile.conf;
}
"""


def make_certificate(folder):
    command = [program("openssl"), "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "1"]
    command += ["-subj", "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1"]
    command += ["-keyout", "privkey.pem", "-out", "fullchain.pem"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)


@pytest.fixture(scope="module")
def proxy(tmp_path_factory):
    nginx, folder = program("nginx", "/usr/sbin"), tmp_path_factory.mktemp("nginx")
    plain, secure, web = free_port(), free_port(), free_port()
    make_certificate(folder)
    config = (ROOT / "deploy/nginx.conf").read_text()
    for written, here in {
        "/etc/letsencrypt/live/games.example.org": str(folder),
        "games.example.org": "127.0.0.1",
        "listen 80;": f"listen 127.0.0.1:{plain};",
        "listen 443 ": f"listen 127.0.0.1:{secure} ",
        "127.0.0.1:8000;": f"127.0.0.1:{web};",
    }.items():
        assert written in config
        config = config.replace(written, here)
    assert set(re.findall(r"listen ([^:\s]+)", config)) == {"127.0.0.1"}
    (folder / "blackfile.conf").write_text(config)
    (folder / "nginx.conf").write_text(AROUND_IT)

    url = f"https://127.0.0.1:{secure}"
    trust = ssl.create_default_context(cafile=folder / "fullchain.pem")
    site = Site(folder, BLACKFILE_URL=url)
    process = subprocess.Popen([nginx, "-p", folder, "-c", "nginx.conf", "-e", "nginx.log"])

    def visitor(address="127.0.0.1"):
        return Visitor(url, transport=httpx.HTTPTransport(verify=trust, local_address=address))

    try:
        site.serve(port=web)
        eventually(lambda: visitor().get("/healthz").is_success, ignoring=httpx.TransportError)
        gm = Caller("gwen", site.add_user("gwen").token, visitor())
        yield SimpleNamespace(url=url, plain=f"http://127.0.0.1:{plain}", visitor=visitor, gm=gm)
    finally:
        process.kill()
        process.wait()
        site.stop()
    assert "Traceback" not in site.output, site.output


@pytest.fixture
def browser(proxy):
    with proxy.visitor() as visitor:
        assert visitor.sign_in("gwen").status_code == 302
        yield visitor


def test_plain_http_is_sent_to_https(proxy):
    reply = httpx.get(f"{proxy.plain}/sign-in/?next=/account/")
    assert reply.status_code == 301
    assert reply.headers["Location"] == "https://127.0.0.1/sign-in/?next=/account/"


def test_signing_in_sets_secure_cookies_and_hsts(proxy):
    reply = proxy.visitor().sign_in("gwen")
    assert (reply.status_code, reply.headers["Location"]) == (302, "/")
    cookies = {each.partition("=")[0]: each for each in reply.headers.get_list("Set-Cookie")}
    assert set(cookies) == {"blackfile_session", "blackfile_csrf"}
    assert all("Secure" in cookie and "SameSite=Lax" in cookie for cookie in cookies.values())
    assert "HttpOnly" in cookies["blackfile_session"]
    assert reply.headers["Strict-Transport-Security"] == "max-age=15552000"


def test_a_form_is_accepted_and_links_carry_the_public_address(proxy, browser):
    reply = browser.submit("/campaigns/new/", name="Site 17", system="scp-d12")
    assert reply.status_code == 302
    path = reply.headers["Location"]
    assert "Site 17" in browser.get(path).text
    assert proxy.gm.post(f"{path[1:]}invites/")["url"].startswith(f"{proxy.url}/join/")


def test_the_largest_upload_goes_up_and_comes_back(proxy, browser):
    game, content = Game(proxy.gm), b"%PDF-" + b"x" * (25_000_000 - 5)
    assert browser.submit(f"/{game.path}uploads/", {"file": ("a.pdf", content)}).status_code < 400
    [upload] = proxy.gm.get(f"{game.path}uploads/")["results"]
    assert browser.get(f"/uploads/{upload['id']}/").content == content


def test_a_larger_upload_gets_blackfiles_own_refusal(proxy):
    path, content = f"{Game(proxy.gm).path}uploads/", os.urandom(40_000_000)
    for _ in range(5):
        reply = proxy.gm.send_file(path, "a.pdf", content)
        assert (reply.status_code, "25 MB for an upload" in reply.text) == (413, True)


def test_each_event_arrives_before_the_next_is_written(proxy, browser):
    game = Game(proxy.gm)
    with browser.stream("GET", f"/{game.path}stream/") as stream:
        lines = stream.iter_lines()
        assert next(lines) == "retry: 2000"
        for text in ("One", "Two", "Three"):
            said = proxy.gm.post(f"{game.path}messages/", text=text)["entry"]
            assert next(line for line in lines if line.startswith("id: ")) == f"id: {said['id']}"


def test_the_sign_in_limit_counts_the_real_address_whatever_is_claimed(proxy):
    guesser = proxy.visitor("127.0.0.2")
    for attempt in range(10):
        guesser.headers["X-Forwarded-For"] = f"127.0.1.{attempt}"
        guesser.sign_in("gwen", "a wrong guess")
    guesser.headers["X-Forwarded-For"] = "127.0.0.3"
    assert guesser.sign_in("gwen").status_code == 429
    assert proxy.visitor("127.0.0.3").sign_in("gwen").status_code == 302
