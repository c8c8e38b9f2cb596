"""Throwaway Postgres and Redis servers on free ports."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import psycopg
import pytest
import redis


def program(name, *other_folders):
    """The path of a program that a test needs. Without it the test skips, or in CI fails."""
    path = os.pathsep.join([*map(str, other_folders), os.environ["PATH"]])
    if found := shutil.which(name, path=path):
        return found
    reason = f"{name} is not installed"
    return pytest.fail(reason) if os.environ.get("CI") == "true" else pytest.skip(reason)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def eventually(check, seconds=30, ignoring=()):
    """The first true value that `check` gives."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        try:
            if value := check():
                return value
        except ignoring:
            pass
        time.sleep(0.1)
    raise AssertionError(f"Still not true after {seconds} seconds")


class Postgres:
    def __init__(self):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        initdb, self._pg_ctl = program("initdb", *debian), program("pg_ctl", *debian)
        self.port = free_port()
        self._folder = tempfile.mkdtemp(prefix="blackfile-postgres-")
        # Postgres refuses to run as root.
        self._user = "postgres" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run(initdb, "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync")
        options = f"-p {self.port} -k {self._folder} -c listen_addresses=127.0.0.1"
        self._run(self._pg_ctl, "start", "-w", "-o", options, "-l", f"{self._folder}/log")

    def new_database(self):
        server, name = f"postgres://postgres@127.0.0.1:{self.port}", f"db{secrets.token_hex(4)}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"

    def remove(self):
        self._run(self._pg_ctl, "stop", "-w", "-m", "immediate")
        shutil.rmtree(self._folder)

    def _run(self, *command):
        command = [*command, "-D", self._folder]
        subprocess.run(command, user=self._user, cwd="/", check=True, stdout=subprocess.DEVNULL)


class Redis:
    def __init__(self):
        self._program = program("redis-server")
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.start()

    def start(self):
        command = [self._program, "--port", str(self.port), "--bind", "127.0.0.1", "--save", ""]
        self._process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        with redis.Redis(port=self.port) as client:
            eventually(client.ping, ignoring=redis.ConnectionError)

    def stop(self):
        self._process.kill()
        self._process.wait()
