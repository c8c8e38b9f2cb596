"""One process on SQLite, where killing the server kills the worker and beat with it."""

import sqlite3

import pytest

from tests.live.faults.campaigns import Resting
from tests.live.faults.cluster import PATIENCE, Cluster
from tests.support.services import eventually
from tests.support.site import Site

# SQLite has no row to lock, so a trigger that never ends holds the transaction open.
HANG_ON_AN_AWARD = """
CREATE TRIGGER hang BEFORE DELETE ON game_sessions_award WHEN old.character_id = '{}' BEGIN
    SELECT count(*) FROM (
        WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x FROM n) SELECT x FROM n
    );
END
"""


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("embedded"))
    try:
        yield Cluster(site, ["web"])
    finally:
        site.stop()


def stays_locked(cluster):
    with cluster.connect() as connection:
        connection.execute("PRAGMA busy_timeout = 3000")
        try:
            connection.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return True
    return False


def test_the_server_is_killed_mid_award_and_again_mid_play(cluster, busy, resting):
    cluster.query(HANG_ON_AN_AWARD.format(resting.heroes[1]["id"]))
    resting.end_session()
    eventually(lambda: stays_locked(cluster), PATIENCE)
    cluster.kill("web")
    cluster.query("DROP TRIGGER hang")
    assert resting.done("award") == []

    cluster.start("web")
    busy.goes_on()
    cluster.kill("web")
    cluster.start("web")
    assert busy.retries
    resting.audit()
    busy.audit()
    assert cluster.query("PRAGMA integrity_check") == [{"integrity_check": "ok"}]


def test_a_corrupt_sheet_stalls_no_other_campaign(cluster, busy, resting):
    log = cluster.log_from_now()
    mend = resting.end_session_and_corrupt_a_sheet()
    sound = Resting(cluster)
    sound.end_session()
    sound.audit()
    eventually(lambda: "ValidationError" in log(), PATIENCE)
    assert resting.done("recovery") == []
    mend()
    resting.audit()
    busy.audit()
