"""Throwaway Postgres and Redis servers on free ports."""

import os
import secrets
import shutil
import signal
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


def postgres_program(name):
    return program(name, *sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))


class Postgres:
    def __init__(self):
        initdb, self._pg_ctl = postgres_program("initdb"), postgres_program("pg_ctl")
        self.port = free_port()
        self._folder = tempfile.mkdtemp(prefix="blackfile-postgres-")
        # Postgres refuses to run as root.
        self._user = "postgres" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run(initdb, "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync")
        # Anyone but the tests' own user has to give a password.
        Path(self._folder, "pg_hba.conf").write_text(
            "host all postgres 127.0.0.1/32 trust\nhost all all 127.0.0.1/32 scram-sha-256\n"
        )
        self.start()

    def start(self):
        options = f"-p {self.port} -k {self._folder} -c listen_addresses=127.0.0.1"
        self._run(self._pg_ctl, "start", "-w", "-o", options, "-l", f"{self._folder}/log")

    def stop(self, mode="immediate"):
        """`immediate` is a crash, and `fast` is an orderly stop."""
        self._run(self._pg_ctl, "stop", "-w", "-m", mode)

    def execute(self, statement):
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def new_database(self):
        name = f"db{secrets.token_hex(4)}"
        self.execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def _url(self, name):
        return f"postgres://postgres@127.0.0.1:{self.port}/{name}"

    def remove(self):
        self.stop()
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
        with self.client() as client:
            eventually(client.ping, ignoring=redis.ConnectionError)

    def client(self):
        return redis.Redis.from_url(self.url)

    def freeze(self):
        self._process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self._process.send_signal(signal.SIGCONT)

    def stop(self):
        self._process.kill()
        self._process.wait()
