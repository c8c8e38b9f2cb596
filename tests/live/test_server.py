import json
import re
import signal
import subprocess
import sys
import time
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import httpx
import pytest

from blackfile.lan import lan_addresses
from tests.support.api import Game
from tests.support.services import eventually
from tests.support.site import Site
from tests.support.wheel import install_wheel


def test_the_wheel_serves_pages_and_styles_from_any_folder(tmp_path):
    site = Site(tmp_path, PYTHONPATH=str(install_wheel(tmp_path)))
    try:
        site.serve()
        page = httpx.get(site.setup_link).text
        assets = re.findall(r'"(/static/[^"]+)"', page)
        replies = [httpx.get(site.url + asset) for asset in assets]
    finally:
        site.stop()
    where = [sys.executable, "-c", "import blackfile.settings as s; print(s.ASSETS)"]
    assets_folder = subprocess.check_output(where, cwd=tmp_path, env=site.env, text=True)
    assert assets_folder.strip() == str(tmp_path / "installed/blackfile")
    assert len(replies) >= 5
    assert all("immutable" in reply.headers["Cache-Control"] for reply in replies)


def test_the_demo_waits_for_the_admin_and_a_restart_keeps_everything(embedded):
    server = embedded.serve("--demo")
    key = (embedded.folder / "data/secret_key").read_text()
    admin = embedded.add_user("gwen")
    [campaign] = admin.get("campaigns/")["results"]
    assert campaign["role"] == "gm"
    invite = admin.get(f"campaigns/{campaign['id']}/invites/")["results"][0]
    guest = embedded.add_user("ana")
    guest.post(f"invites/{invite['code']}/accept/")
    assert guest.act({"id": invite["character"]}, "roll", skill="pistols")["entry"]["flags"] == []

    server.send_signal(signal.SIGINT)
    server.wait(10)
    embedded.serve("--demo", port=embedded.port)
    assert admin.get("campaigns/")["results"] == [campaign]
    assert (embedded.folder / "data/secret_key").read_text() == key
    for private in ("secret_key", "blackfile.sqlite3"):
        assert (embedded.folder / "data" / private).stat().st_mode & 0o077 == 0
    assert embedded.output.count("/setup/") == 1
    assert {path.name for path in embedded.folder.iterdir()} == {"data", "output.log"}


def test_an_idle_connection_outlasts_a_clients_wish_to_reuse_it(embedded):
    embedded.serve()
    with closing(HTTPConnection("localhost", embedded.port)) as connection:
        for pause in (0, httpx.Limits().keepalive_expiry + 1):
            time.sleep(pause)
            connection.request("GET", "/api/v1/me/")
            with connection.getresponse() as reply:
                assert (reply.status, b"errors" in reply.read()) == (401, True)


def listening_address(port):
    rows = [row.split() for row in Path("/proc/net/tcp").read_text().splitlines()]
    return next(row[1][:8] for row in rows if row[1].endswith(f":{port:04X}") and row[3] == "0A")


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_only_lan_opens_the_server_to_other_machines(embedded):
    embedded.serve()
    assert listening_address(embedded.port) == "0100007F"
    stranger = httpx.get(f"{embedded.url}/sign-in/", headers={"Host": "elsewhere.example"})
    assert (stranger.status_code, "BLACKFILE_URL" in stranger.text) == (400, True)
    if not lan_addresses():
        pytest.skip("this machine is on no network")

    embedded.serve("--lan")
    host = f"{lan_addresses()[0]}:{embedded.port}"
    assert listening_address(embedded.port) == "00000000"
    assert httpx.get(f"{embedded.url}/sign-in/", headers={"Host": host}).status_code == 200
    eventually(lambda: "█" in embedded.output)
    game = Game(embedded.add_user("gwen"))
    assert game.gm.post(f"{game.path}invites/")["url"].startswith(f"http://{host}/join/")


def test_chunked_bodies_arrive_and_oversized_ones_and_revoked_tokens_are_refused(embedded):
    embedded.serve()
    gm = embedded.add_user("gwen")
    body = json.dumps({"name": "Site 19", "system": "scp-d12"}).encode()
    headers = {"Authorization": f"Bearer {gm.token}"}
    chunked = gm.http.post(
        "/api/v1/campaigns/", content=iter([body[:9], body[9:]]), headers=headers
    )
    assert chunked.json()["name"] == "Site 19"
    refused = gm.refused("POST", "campaigns/", {"name": "x" * 1_100_000})
    assert (refused.status, refused.code) == (413, "too_large")

    embedded.run("revoke-tokens", "gwen").check_returncode()
    assert gm.refused("GET", "me/").status == 401


def test_tick_does_due_work_and_the_worker_needs_redis(embedded):
    assert "REDIS_URL is not set" in embedded.run("worker").stderr
    assert embedded.run("tick").returncode == 0
    assert "Nobody here is called ghost" in embedded.run("token", "ghost").stderr
    assert "/reset/" in embedded.run("adduser", "gwen").stdout
    assert "already has that name" in embedded.run("adduser", "GWEN").stderr
