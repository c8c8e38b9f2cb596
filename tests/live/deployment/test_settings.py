"""A wrong setting says how to put it right, and the log gives no credential away."""

import socket
import sqlite3
import sys
from contextlib import closing

import httpx
import pytest

from tests.support.api import Game
from tests.support.services import free_port
from tests.support.site import Site
from tests.support.visitor import Visitor
from tests.support.wheel import ROOT


def why_it_does_not_start(site, port=None):
    stopped = site.run("serve", "--port", str(port or free_port()))
    output = stopped.stdout + stopped.stderr
    assert stopped.returncode == 1
    assert "Traceback" not in output
    assert "hunter2" not in output
    return output


def test_a_variable_that_cannot_be_read(tmp_path):
    site = Site(tmp_path, DATABASE_URL="postgres://gwen:hunter2/x@127.0.0.1/blackfile")
    assert "percent-encode any password" in why_it_does_not_start(site)


def test_a_wrong_database_password(tmp_path, postgres):
    site = Site(tmp_path, DATABASE_URL=f"postgres://gwen:hunter2@127.0.0.1:{postgres.port}/x")
    output = why_it_does_not_start(site)
    assert "check DATABASE_URL" in output
    assert "password authentication failed" in output


def test_a_data_folder_that_cannot_be_made(tmp_path):
    (tmp_path / "data").touch()
    assert "Set BLACKFILE_DATA to a folder you can write" in why_it_does_not_start(Site(tmp_path))


def test_a_weak_secret_key(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/secret_key").write_text("hunter2")
    assert "Delete it to get a new one" in why_it_does_not_start(Site(tmp_path))


def test_a_port_that_is_taken(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        output = why_it_does_not_start(Site(tmp_path), taken.getsockname()[1])
    assert "Choose another --port" in output


def test_the_deployment_check_is_clean_only_with_an_https_address(tmp_path):
    def check(url):
        site = Site(tmp_path, (sys.executable, ROOT / "manage.py"), BLACKFILE_URL=url)
        return site.run("check", "--deploy", "--fail-level=WARNING")

    clean = check("https://games.example.org")
    assert (clean.returncode, clean.stderr) == (0, "")
    assert "SESSION_COOKIE_SECURE" in check("http://games.example.org").stderr


@pytest.fixture(scope="module")
def public(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("public"), BLACKFILE_URL="https://games.example.org")
    try:
        site.serve()
        yield site
    finally:
        site.stop()


@pytest.mark.parametrize("path", ["/sign-in/", "/api/v1/me/"])
def test_an_unknown_host_names_the_settings(public, path):
    reply = httpx.get(public.url + path, headers={"Host": "elsewhere.example"})
    assert reply.status_code == 400
    assert "Set BLACKFILE_URL to it, or add its name to BLACKFILE_OTHER_HOSTS" in reply.text


@pytest.mark.parametrize(
    ("origin", "advice"),
    [
        ("https://elsewhere.example", "Set BLACKFILE_URL to the one in the browser"),
        ("http://games.example.org", "BLACKFILE_URL is an HTTPS address"),
        ("https://games.example.org", "reload it and try again"),
    ],
)
def test_a_csrf_failure_says_what_to_change(public, origin, advice):
    headers = {"Host": "games.example.org", "Origin": origin}
    reply = httpx.post(f"{public.url}/sign-in/", headers=headers)
    assert (reply.status_code, advice in reply.text) == (403, True)


def test_an_error_reaches_the_log_with_no_credential(embedded):
    embedded.serve()
    gm, browser = embedded.add_user("gwen"), Visitor(embedded.url)
    browser.sign_in("gwen")
    code = gm.post(f"{Game(gm).path}invites/")["code"]
    with closing(sqlite3.connect(embedded.folder / "data/blackfile.sqlite3")) as database:
        database.execute("DROP TABLE campaign_invite")

    replies = [
        browser.submit(f"/join/{code}/", password="hunter2"),
        gm.send("POST", f"invites/{code}/accept/"),
    ]
    assert [reply.status_code for reply in replies] == [500, 500]
    assert not any("campaign_invite" in reply.text for reply in replies)
    log = embedded.output
    assert "Internal Server Error: /join/***/" in log
    assert ": /api/v1/invites/***/accept/" in log
    assert log.count("django.db.utils.OperationalError: no such table: campaign_invite") == 2
    secret_key = (embedded.folder / "data/secret_key").read_text()
    for credential in (code, gm.token, "hunter2", secret_key, *browser.cookies.values()):
        assert credential not in log
