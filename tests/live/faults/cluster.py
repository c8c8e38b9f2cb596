"""A site's processes by name, so that a test can kill one and start it again."""

import os
import sqlite3
from contextlib import closing

import psycopg

from tests.support.services import free_port

PATIENCE = 120


class Cluster:
    def __init__(self, site, webs, background=()):
        self.site = site
        self.ports = {name: free_port() for name in webs}
        self.urls = [f"http://127.0.0.1:{port}" for port in self.ports.values()]
        self.running = {}
        for name in (*webs, *background):
            self.start(name)
        self.gm = site.add_user("gwen")

    def start(self, name):
        """Postgres shows `name` beside each of the process's connections."""
        if name in self.ports:
            self.running[name] = self.site.serve(port=self.ports[name], PGAPPNAME=name)
        else:
            self.running[name] = self.site.spawn(name.partition("-")[0], PGAPPNAME=name)

    def kill(self, name):
        self.site.kill(self.running.pop(name))

    def signal_workers(self, number):
        for name, process in self.running.items():
            if name.startswith("worker"):
                os.killpg(process.pid, number)

    def connect(self):
        if url := self.site.env["DATABASE_URL"]:
            return closing(psycopg.connect(url, autocommit=True))
        path = self.site.folder / "data/blackfile.sqlite3"
        return closing(sqlite3.connect(path, timeout=PATIENCE, isolation_level=None))

    def query(self, statement):
        with self.connect() as connection:
            cursor = connection.execute(statement)
            names = [column[0] for column in cursor.description or ()]
            return [dict(zip(names, row, strict=True)) for row in cursor] if names else []

    def blocked_by(self, connection):
        """The names of the processes that wait for a lock which `connection` holds."""
        rows = self.query(
            "SELECT application_name FROM pg_stat_activity "
            f"WHERE {connection.info.backend_pid} = ANY(pg_blocking_pids(pid))"
        )
        return [row["application_name"] for row in rows]

    def log_from_now(self):
        start = len(self.site.output)
        return lambda: self.site.output[start:]
