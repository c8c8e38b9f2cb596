"""A real site: `blackfile` processes on a data folder of their own."""

import os
import re
import signal
import subprocess
import sys
from contextlib import suppress

import httpx

from tests.support.api import Caller
from tests.support.services import eventually, free_port

PASSWORD = "correct horse battery"


class Site:
    def __init__(self, folder, command=(sys.executable, "-m", "blackfile"), **variables):
        self.folder = folder
        self.command = command
        inherited = {k: v for k, v in os.environ.items() if k != "DJANGO_SETTINGS_MODULE"}
        self.env = inherited | {"BLACKFILE_DATA": str(folder / "data"), **variables}
        self.env["DATABASE_URL"] = variables.get("DATABASE_URL", "")
        self.processes = []

    def run(self, *arguments, stdin=None):
        return subprocess.run(
            [*self.command, *arguments],
            env=self.env,
            cwd=self.folder,
            input=stdin,
            capture_output=True,
            text=True,
            timeout=60,
        )

    def spawn(self, *arguments, **variables):
        with (self.folder / "output.log").open("a") as output:
            process = subprocess.Popen(
                [*self.command, *arguments],
                env=self.env | variables,
                cwd=self.folder,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        self.processes.append(process)
        return process

    def serve(self, *options, port=None, **variables):
        self.port = port or free_port()
        self.url = f"http://localhost:{self.port}"
        process = self.spawn("serve", "--port", str(self.port), *options, **variables)

        def is_ready():
            assert process.poll() is None, self.output
            return httpx.get(f"{self.url}/healthz").status_code == 200

        eventually(is_ready, 60, ignoring=httpx.TransportError)
        return process

    @property
    def output(self):
        return (self.folder / "output.log").read_text()

    @property
    def setup_link(self):
        return eventually(lambda: re.search(r"http://\S+/setup/\w+/", self.output))[0]

    def add_user(self, name):
        self.run("adduser", name, "--password-stdin", stdin=PASSWORD).check_returncode()
        return self.caller(name)

    def caller(self, name):
        token = self.run("token", name).stdout.removesuffix("\n")
        return Caller(name, token, httpx.Client(base_url=self.url, timeout=30))

    def kill(self, process):
        """With SIGKILL, and its children too."""
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        self.processes.remove(process)

    def stop(self):
        for process in list(self.processes):
            self.kill(process)
