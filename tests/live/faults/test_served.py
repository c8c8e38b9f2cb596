"""Two web processes, two workers and beat, on Postgres and Redis. The tests share them, so each
also shows that the faults before it left nothing broken."""

import signal

import pytest

from campaign.live.fanout import CHANNEL
from tests.live.faults.campaigns import Resting
from tests.live.faults.clients import Listening
from tests.live.faults.cluster import PATIENCE, Cluster
from tests.support.services import Postgres, Redis, eventually
from tests.support.site import Site


@pytest.fixture(scope="module")
def postgres():
    server = Postgres()
    yield server
    server.remove()


@pytest.fixture(scope="module")
def redis():
    server = Redis()
    yield server
    server.stop()


@pytest.fixture(scope="module")
def cluster(tmp_path_factory, postgres, redis):
    folder = tmp_path_factory.mktemp("served")
    site = Site(folder, DATABASE_URL=postgres.new_database(), REDIS_URL=redis.url)
    try:
        yield Cluster(site, ["web-1", "web-2"], ["worker-1", "worker-2", "beat"])
    finally:
        site.stop()


def test_a_web_process_is_killed_in_the_middle_of_a_write(cluster, busy, resting):
    resting.end_session()

    def kill_one_that_has_claimed_a_key_and_waits_for_the_campaign():
        with cluster.connect() as holder, holder.transaction():
            holder.execute("SELECT FROM campaign_campaign WHERE id = %s FOR UPDATE", [busy.game.id])
            [first, *_] = eventually(lambda: cluster.blocked_by(holder), PATIENCE)
            if first.startswith("web"):
                cluster.kill(first)
                return first
        return None

    victim = eventually(kill_one_that_has_claimed_a_key_and_waits_for_the_campaign, PATIENCE)
    busy.goes_on()
    cluster.start(victim)
    assert busy.retries
    resting.audit()
    busy.audit()


def test_a_worker_is_killed_between_one_award_and_the_next(cluster, busy, resting):
    first, second = (hero["id"] for hero in resting.heroes)
    lock = "SELECT id FROM characters_character WHERE id = '{}' FOR NO KEY UPDATE SKIP LOCKED"
    with cluster.connect() as holder, holder.transaction():
        holder.execute(lock.format(second))
        resting.end_session(pace=0)
        [victim] = eventually(lambda: cluster.blocked_by(holder), PATIENCE)
        assert victim.startswith("worker")
        assert cluster.query(lock.format(first)) == [], "The first sheet has not been written."
        cluster.kill(victim)
        assert resting.done("award") == []
    eventually(lambda: resting.done("award"), PATIENCE)
    cluster.start(victim)
    resting.set_pace()
    resting.audit()
    busy.audit()


def test_beat_is_killed_and_then_two_run_at_once(cluster, busy, resting):
    cluster.kill("beat")
    resting.end_session()
    eventually(lambda: resting.done("award"), PATIENCE)
    busy.goes_on()
    cluster.start("beat")
    cluster.start("beat-2")
    resting.audit()
    # By now both are sweeping, at nearly the same moments.
    another = Resting(cluster)
    another.end_session()
    another.audit()
    cluster.kill("beat-2")
    resting.audit()
    busy.audit()


@pytest.mark.parametrize(("fault", "return_of_redis"), [("stop", "start"), ("freeze", "thaw")])
def test_play_goes_on_while_redis_is_away(cluster, redis, busy, resting, fault, return_of_redis):
    # This campaign's writes all go to the other web process, so only polling can bring them.
    screen = Listening(resting.game, cluster.urls[1])
    screen.hears(resting.say("Can you hear me?"))
    log = cluster.log_from_now()
    getattr(redis, fault)()
    try:
        resting.end_session()
        for _ in range(3):
            screen.hears(resting.say("And now?"), seconds=20)
            busy.goes_on()
        # It stays away until its clients have given up on it.
        for complaint in ("A wake-up was not sent", "Couldn't apply scheduled task"):
            eventually(lambda complaint=complaint: complaint in log(), PATIENCE)
        assert resting.done("award") == []
    finally:
        getattr(redis, return_of_redis)()
        screen.wanted = False
    assert busy.retries == 0
    resting.audit()
    busy.audit()
    everyone_is_back(redis)


def test_redis_is_flushed_with_an_award_in_its_queue(cluster, redis, busy, resting):
    with redis.client() as client:
        cluster.signal_workers(signal.SIGSTOP)
        try:
            # A worker that is already waiting on the queue would be handed the message.
            eventually(lambda: client.info()["blocked_clients"] == 0)
            resting.end_session()
            eventually(lambda: b"grant_awards" in b"".join(client.lrange("celery", 0, -1)))
            client.flushall()
        finally:
            cluster.signal_workers(signal.SIGCONT)
    assert busy.retries == 0
    resting.audit()
    busy.audit()
    everyone_is_back(redis)


def everyone_is_back(redis):
    """One worker and polling would hide that the rest had never returned."""
    with redis.client() as client:
        eventually(lambda: client.pubsub_numsub(CHANNEL)[0][1] == 2, PATIENCE)
        eventually(lambda: client.info()["blocked_clients"] == 2, PATIENCE)


def test_postgres_crashes_and_restarts(cluster, postgres, busy, resting):
    resting.end_session()
    postgres.stop()
    try:
        eventually(lambda: busy.retries, PATIENCE)
    finally:
        postgres.start()
    busy.goes_on()
    afterwards = Resting(cluster)
    afterwards.end_session()
    afterwards.audit()
    resting.audit()
    busy.audit()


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
