"""Times pages and the API over real HTTP, interleaved with the baseline: `make bench`."""

import http.client
import json
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import click

from tests.support.services import Postgres
from tests.support.site import Site

ROOT = Path(__file__).parents[1]
SIZES = {"small": (50, 200), "large": (500, 200_000)}
WARM_UP = 10
CSRF = "c" * 32


def requests(seeded):
    """Each request by name, as its method, path, body and headers."""
    sheet, table = f"/characters/{seeded['character']}/", f"/campaigns/{seeded['campaign']}/"

    def api(path, body=None):
        headers = {"Authorization": f"Bearer {seeded['player']['token']}"}
        return "POST" if body else "GET", f"/api/v1{path}", body and json.dumps(body), headers

    def page(path, body=None, role="player"):
        headers = {
            "Cookie": f"blackfile_session={seeded[role]['session']}; blackfile_csrf={CSRF}",
            "X-CSRFToken": CSRF,
            "Content-Type": "application/x-www-form-urlencoded",
        }
        return "POST" if body else "GET", path, body, headers

    return {
        "API: read a sheet": api(sheet),
        "API: roll": api(f"{sheet}actions/roll/", {"skill": "pistols"}),
        "API: list every character": api(f"{table}characters/"),
        "API: 200 log entries": api(f"{table}log/"),
        "API: free dice": api(f"{table}dice/", {"expression": "4d6kh3+2"}),
        "API: XP ledger": api(f"{sheet}ledger/"),
        "Page: sheet, in an encounter": page(sheet),
        "Page: roll": page(f"{sheet}actions/roll/", "skill=pistols"),
        "Page: GM screen, 6 + 12": page(table, role="gm"),
        "Page: player's table": page(table),
        "Page: log": page(f"{table}log/"),
        "Page: cast": page(f"{table}characters/"),
        "Page: library": page(f"{table}library/", role="gm"),
    }


def seconds(connection, method, path, body, headers):
    # A page sends a fresh key with each action; a program need not.
    keyed = {"Idempotency-Key": str(time.time_ns())} if "Cookie" in headers else {}
    started = time.perf_counter()
    connection.request(method, path, body, headers | keyed)
    response = connection.getresponse()
    content = response.read()
    elapsed = time.perf_counter() - started
    if response.status != 200:
        raise click.ClickException(f"{path} answered {response.status}: {content[:200]}")
    return elapsed


def heard(site, seeded, stack):
    """A wait for the next entry to reach the GM's open stream."""
    connection = http.client.HTTPConnection("127.0.0.1", site.port, timeout=10)
    stack.callback(connection.close)
    headers = {"Authorization": f"Bearer {seeded['gm']['token']}"}
    connection.request("GET", f"/api/v1/campaigns/{seeded['campaign']}/stream/", headers=headers)
    stream = connection.getresponse()

    def wait():
        started = time.perf_counter()
        while not stream.readline().startswith(b"data:"):
            pass
        return time.perf_counter() - started

    return wait


def measure(stack, database_url, size, repeats):
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    shared = {"DATABASE_URL": database_url, "PYTHONPATH": str(ROOT)}
    product = Site(folder, DJANGO_SETTINGS_MODULE="blackfile.settings", **shared)
    baseline = Site(folder, DJANGO_SETTINGS_MODULE="benchmarks.baseline.settings", **shared)
    seed = [sys.executable, "-m", "benchmarks.seed", *map(str, SIZES[size])]
    seeded = json.loads(subprocess.check_output(seed, env=product.env))
    for site in (product, baseline):
        stack.callback(site.stop)
        site.serve()
    ours, stock = (http.client.HTTPConnection("127.0.0.1", s.port) for s in (product, baseline))
    row = (
        "GET",
        f"/rows/{seeded['row']}/",
        None,
        {"Authorization": f"Token {seeded['baseline_token']}"},
    )

    ratios, yardstick = {}, []

    def compare(name, timed):
        pairs = [(timed(), seconds(stock, *row)) for _ in range(repeats + WARM_UP)][WARM_UP:]
        median, base = map(statistics.median, zip(*pairs, strict=True))
        ratios[name] = f"{median / base:.1f}×"
        yardstick.append(base)

    every = requests(seeded)
    for name, request in every.items():
        compare(name, partial(seconds, ours, *request))
    wait = heard(product, seeded, stack)
    compare("Live: a roll reaches a stream", lambda: seconds(ours, *every["API: roll"]) + wait())
    return {**ratios, "Baseline": f"{statistics.median(yardstick) * 1000:.1f} ms"}


@click.command()
@click.option("--repeats", default=100, show_default=True)
@click.option("--database", multiple=True, default=["sqlite", "postgres"], show_default=True)
@click.option("--size", multiple=True, default=list(SIZES), show_default=True)
def main(repeats, database, size):
    columns = {}
    for engine in database:
        for each in size:
            with ExitStack() as stack:
                url = ""
                if engine == "postgres":
                    postgres = Postgres()
                    stack.callback(postgres.remove)
                    url = postgres.new_database()
                columns[f"{engine}, {each}"] = measure(stack, url, each, repeats)
    print(f"| Request | {' | '.join(columns)} |\n|---|{'---|' * len(columns)}")
    for name in next(iter(columns.values())):
        print(f"| {name} | {' | '.join(column[name] for column in columns.values())} |")


main()
