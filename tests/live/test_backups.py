"""Backing up, restoring and moving between databases, with real processes."""

import json
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import httpx
import pytest

from tests.archives.moving import Existing, download, export, imported, play_on, replies
from tests.archives.rich import rich_campaign
from tests.support.api import Caller, Game
from tests.support.site import PASSWORD, Site
from tests.support.zips import unzipped, zipped

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def new_site(tmp_path, request):
    sites = []

    def make(database="sqlite"):
        (folder := tmp_path / str(len(sites))).mkdir()
        url = request.getfixturevalue("postgres").new_database() if database == "postgres" else ""
        sites.append(Site(folder, DATABASE_URL=url))
        return sites[-1]

    yield make
    for site in sites:
        site.stop()


def succeeds(site, *arguments):
    done = site.run(*map(str, arguments))
    assert done.returncode == 0, done.stderr
    return done


def fails(site, *arguments):
    done = site.run(*map(str, arguments))
    assert done.returncode == 1
    assert "Traceback" not in done.stderr, done.stderr
    return done.stderr


def at(site, caller):
    """The same token, at another site."""
    return Caller(caller.name, caller.token, httpx.Client(base_url=site.url, timeout=30))


def signs_in(site, name):
    with httpx.Client(base_url=site.url, timeout=30) as browser:
        browser.get("/sign-in/")
        [token] = browser.cookies.values()
        form = {"username": name, "password": PASSWORD, "csrfmiddlewaretoken": token}
        return browser.post("/sign-in/", data=form).status_code == 302


def campaigns_of(gm):
    return [Existing(gm, each) for each in gm.get("campaigns/")["results"]]


def rows_in(members, table):
    columns = json.loads(members["manifest.json"])["tables"][table]["columns"]
    lines = members[f"tables/{table}.jsonl"].splitlines()
    return [dict(zip(columns, json.loads(line), strict=True)) for line in lines]


def backup_under_load(site, gm, path):
    """Each write adds 1 XP to a sheet and 1 entry to the log, so a torn copy would show."""
    game = Game(gm)
    counter = game.character(name="Counter")
    with ThreadPoolExecutor(1) as pool:
        backup, writes = pool.submit(succeeds, site, "backup", path), 0
        while not backup.done():
            gm.act(counter, "adjust_xp", skill="pistols", amount=1, reason="Counting")
            writes += 1
    backup.result()
    members = unzipped(path.read_bytes())
    [stored] = (c for c in rows_in(members, "characters.character") if c["id"] == counter["id"])
    entries = [e for e in rows_in(members, "campaign.entry") if e["subject_id"] == counter["id"]]
    logged = [entry["action"] for entry in entries].count("adjust_xp")
    assert 0 < stored["document"]["xp"]["pistols"] == logged < writes


def test_a_site_moves_from_sqlite_to_postgres_and_back_while_in_use(new_site, tmp_path):
    site = new_site()
    site.serve()
    gm, ana, ben = map(site.add_user, ("gm", "ana", "ben"))
    made = rich_campaign(gm, ana, ben)
    game, selfie = Existing(gm, {"id": made.game.id}), f"uploads/{made.selfie['id']}/"
    for database in ("postgres", "sqlite"):
        before = replies(game), replies(game, ana), download(ana, selfie), export(game)
        backup_under_load(site, gm, backup := tmp_path / f"for-{database}.zip")
        assert backup.stat().st_mode & 0o077 == 0
        assert "Traceback" not in site.output, site.output
        site.stop()

        succeeds(site := new_site(database), "restore", backup)
        site.serve()
        game.gm = gm = at(site, gm)
        ana = at(site, ana)
        assert (replies(game), replies(game, ana), download(ana, selfie), export(game)) == before
        assert export(imported(gm, before[-1])) == before[-1]
        assert signs_in(site, "ana")
        play_on(game)
        game.start()
    assert "Traceback" not in site.output, site.output


@pytest.mark.parametrize(
    ("name", "database"), [("backup-v1.zip", "sqlite"), ("backup-first-release.zip", "postgres")]
)
def test_an_earlier_backup_is_restored_and_plays_on(new_site, name, database):
    site = new_site(database)
    assert "3 accounts and 2 campaigns" in succeeds(site, "restore", FIXTURES / name).stdout
    site.serve()
    assert signs_in(site, "ana")
    games = campaigns_of(gm := site.caller("gm"))
    assert len(games) == 2
    for game in games:
        assert game.named("sessions", "The breach")["status"] == "planned"
        reyes = game.named("characters", "Reyes")
        assert reyes["player"] == "ana"
        assert download(gm, f"characters/{reyes['id']}/portrait/").startswith(b"RIFF")
        archive = export(game)
        assert unzipped(export(imported(gm, archive))) == unzipped(archive)
        play_on(game)
    assert "Traceback" not in site.output, site.output


def test_a_refused_restore_leaves_the_site_as_it_was(new_site, tmp_path):
    whole = FIXTURES / "backup-v1.zip"
    members, site = unzipped(whole.read_bytes()), new_site()
    manifest, log = json.loads(members["manifest.json"]), "tables/campaign.entry.jsonl"
    upload = next(name for name in members if name.startswith("uploads/"))

    def saying(**changes):
        return zipped(members | {"manifest.json": json.dumps(manifest | changes)})

    for cause, content in [
        ("damaged", whole.read_bytes()[:-100]),
        ("not a backup", (FIXTURES / "archive-v1.zip").read_bytes()),
        ("newer version", saying(version=2)),
        ("newer version", saying(migrations=[*manifest["migrations"], ["campaign", "9999_x"]])),
        ("rows", zipped(members | {log: members[log].partition(b"\n")[2]})),
        ("is missing", zipped({k: v for k, v in members.items() if k != upload})),
    ]:
        (tmp_path / "bad.zip").write_bytes(content)
        assert cause in fails(site, "restore", tmp_path / "bad.zip")

    assert "as the admin" in succeeds(site, "adduser", "gwen").stdout
    assert "already has data" in fails(site, "restore", whole)
    assert "1 account and 0 campaigns" in succeeds(site, "backup", tmp_path / "after.zip").stdout
    assert "already there" in fails(site, "backup", tmp_path / "after.zip")


def test_the_embedded_database_is_copied_before_a_migration_and_not_otherwise(new_site):
    site = new_site()
    copies = site.folder / "data" / "before-upgrades"
    succeeds(site, "adduser", "gwen")
    assert not copies.exists()

    manage = Site(site.folder, command=(sys.executable, "-m", "django"))
    succeeds(manage, "migrate", "casefiles", "zero", "--settings=blackfile.settings")
    for _ in range(2):
        succeeds(site, "token", "gwen")
        [copy] = copies.iterdir()
    with closing(sqlite3.connect(copy)) as database:
        assert database.execute("SELECT username FROM campaign_user").fetchall() == [("gwen",)]
        assert ("casefiles",) not in database.execute("SELECT app FROM django_migrations")
