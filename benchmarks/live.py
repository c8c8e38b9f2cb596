"""A roll's way to its whole table, with 1,000 streams open."""

import http.client
import resource
import statistics
import time

import psycopg

from benchmarks.routes import Request
from benchmarks.sites import status_of

TABLES, ROUNDS = 200, 3


def _stream(bench, table, token):
    connection = http.client.HTTPConnection("127.0.0.1", bench.product.port, timeout=30)
    path = f"/api/v1/campaigns/{table['campaign']}/stream/"
    connection.request("GET", path, headers={"Authorization": f"Bearer {token}"})
    return connection.getresponse()


def _reaches_all(bench, table):
    path = f"/api/v1/characters/{table['character']}/actions/roll/"
    headers = {"Authorization": f"Bearer {table['tokens'][1]}"}
    started = time.perf_counter()
    bench.time(Request("POST", path, '{"skill": "pistols"}', headers))
    for stream in table["streams"]:
        while not stream.readline().startswith(b"data:"):
            pass
    return time.perf_counter() - started


def _connections(bench):
    if not (url := bench.product.env["DATABASE_URL"]):
        return "–"
    with psycopg.connect(url) as connection:
        others = "datname = current_database() AND pid <> pg_backend_pid()"
        return connection.execute(
            f"SELECT count(*) FROM pg_stat_activity WHERE {others}"
        ).fetchone()[0]


def measure(bench):
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 4096), most))
    tables = bench.script("tables", TABLES)
    bench.start({})
    idle = status_of(bench.server, "VmRSS")
    for table in tables:
        table["streams"] = [_stream(bench, table, token) for token in table["tokens"]]
    bench.connect()
    pairs = [(_reaches_all(bench, table), bench.time_baseline()) for table in tables * ROUNDS]
    times, baselines = zip(*pairs, strict=True)
    baseline = statistics.median(baselines)
    results = {
        "A roll reaches its table: median": f"{statistics.median(times) / baseline:.1f}×",
        "The same, 95th percentile": f"{statistics.quantiles(times, n=20)[-1] / baseline:.1f}×",
        "Threads": status_of(bench.server, "Threads"),
        "Database connections, with the baseline's": _connections(bench),
        "Memory, idle": f"{idle // 1000} MB",
        "Memory, with the streams open": f"{status_of(bench.server, 'VmRSS') // 1000} MB",
    }
    bench.stop()
    return results
