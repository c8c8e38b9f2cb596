"""A running site beside its baseline, and the timing of one request."""

import http.client
import json
import re
import statistics
import subprocess
import sys
import time
from pathlib import Path

import click

from benchmarks.routes import Asker
from tests.support.site import Site

ROOT = Path(__file__).parents[1]
WARM_UP = 5


def seconds(connection, request, expected=(200, 201)):
    method, path, body, headers = request
    # A page sends a fresh key with each action; a program need not.
    keyed = {"Idempotency-Key": str(time.time_ns())} if body and "Cookie" in headers else {}
    started = time.perf_counter()
    connection.request(method, path, body, headers | keyed)
    response = connection.getresponse()
    content = response.read()
    elapsed = time.perf_counter() - started
    if response.status not in expected:
        raise click.ClickException(f"{path} answered {response.status}: {content[:200]}")
    return elapsed


def status_of(process, field):
    """A figure from Linux's account of a process. Memory is in kB."""
    return int(re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1])


class Bench:
    def __init__(self, stack, folder, **services):
        folder.mkdir(parents=True, exist_ok=True)
        variables = {"PYTHONPATH": str(ROOT), "BLACKFILE_API_RATE": str(10**9), **services}
        self.product = Site(folder, DJANGO_SETTINGS_MODULE="blackfile.settings", **variables)
        self.stock = Site(
            folder, DJANGO_SETTINGS_MODULE="benchmarks.baseline.settings", **variables
        )
        stack.callback(self.stop)

    def script(self, name, *arguments):
        command = [sys.executable, "-m", f"benchmarks.{name}", *map(str, arguments)]
        return json.loads(subprocess.check_output(command, env=self.product.env))

    def start(self, ids):
        signed_in = self.script("sign_in")
        self.ask, self.routes = Asker(ids, signed_in["credentials"]), signed_in["routes"]
        self.server = self.product.serve()
        self.stock.serve()
        self.connect()
        return self

    def connect(self):
        self.ours, self.theirs = (
            http.client.HTTPConnection("127.0.0.1", site.port)
            for site in (self.product, self.stock)
        )

    def time(self, request):
        return seconds(self.ours, request)

    def time_baseline(self):
        return seconds(self.theirs, self.ask.baseline)

    def baseline(self):
        """Its median now, for work too long to alternate with it."""
        self.connect()
        return statistics.median([self.time_baseline() for _ in range(300)][WARM_UP:])

    def stop(self):
        self.product.stop()
        self.stock.stop()
