"""No image is built or run here. The file is checked, and its commands run as plain processes."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.api import Game
from tests.support.services import Postgres, eventually, free_port, postgres_program, program
from tests.support.site import Site
from tests.support.wheel import ROOT, install_wheel, let_into_the_image

# It would have to be percent-encoded if it were part of a URL.
DATABASE_PASSWORD = "p@ss/w:rd #1"
REQUIRED = {"BLACKFILE_URL": "https://games.example.org", "POSTGRES_PASSWORD": DATABASE_PASSWORD}


def compose_config(variables):
    command = [program("docker-compose"), "--env-file", os.devnull, "config", "--format", "json"]
    return subprocess.run(command, cwd=ROOT, env=variables, capture_output=True, text=True)


@pytest.fixture(scope="module")
def config():
    checked = compose_config(REQUIRED)
    assert (checked.returncode, checked.stderr) == (0, "")
    return json.loads(checked.stdout)


@pytest.mark.parametrize("name", REQUIRED)
@pytest.mark.parametrize("left", ["out", "empty"])
def test_there_is_no_default_address_or_password(name, left):
    variables = REQUIRED | {name: ""}
    if left == "out":
        del variables[name]
    refused = compose_config(variables)
    assert refused.returncode
    assert f"Set {name} in .env" in refused.stderr


def test_every_secret_is_the_one_that_was_given(config):
    settings = [
        pair for each in config["services"].values() for pair in each.get("environment", {}).items()
    ]
    secrets = {value for name, value in settings if re.search("PASS|SECRET|KEY|TOKEN", name)}
    assert secrets == {DATABASE_PASSWORD}
    assert [name for name, value in settings if re.search(r"://[^/]*:[^/]*@", value)] == []


def test_only_the_web_port_is_published_and_only_to_this_machine(config):
    published = [
        (name, port["host_ip"], port["target"])
        for name, service in config["services"].items()
        for port in service.get("ports", ())
    ]
    assert published == [("web", "127.0.0.1", 8000)]


def test_each_service_has_a_health_check_and_what_must_last_is_in_a_named_volume(config):
    services = config["services"]
    assert set(services) == {"web", "worker", "beat", "postgres", "redis"}
    assert all(each["healthcheck"]["test"] and each["restart"] for each in services.values())
    mounts = {
        name: (volume["type"], volume["source"])
        for name, service in services.items()
        for volume in service.get("volumes", ())
    }
    assert mounts == {
        **dict.fromkeys(["web", "worker", "beat"], ("volume", "data")),
        "postgres": ("volume", "postgres"),
    }


def test_the_image_runs_as_its_own_user_on_the_data_volume_and_takes_in_no_secret(config):
    final_stage = (ROOT / "Dockerfile").read_text().rpartition("FROM ")[2]
    assert re.findall(r"^USER (\w+)", final_stage, re.MULTILINE) == ["blackfile"]
    assert f"BLACKFILE_DATA={config['services']['web']['volumes'][0]['target']} " in final_stage
    assert not any("user" in service for service in config["services"].values())
    assert "requirements/run.txt" in let_into_the_image()
    assert not any(name.startswith(".") for name in let_into_the_image())


class PlainProcesses:
    """The file's services, with only their hosts, ports and folders changed."""

    def __init__(self, services, folder, postgres):
        self.services = services
        self.web_port = free_port()
        self._ports = {"8000": self.web_port, "5432": postgres.port, "6379": free_port()}
        programs = [Path(sys.executable).parent, Path(postgres_program("pg_isready")).parent]
        self.site = Site(
            folder,
            command=(),
            PATH=os.pathsep.join([*map(str, programs), os.environ["PATH"]]),
            PYTHONPATH=str(install_wheel(folder)),
        )

    def _local(self, text):
        text = re.sub(r"(?<=[@/])(postgres|redis)(?=:[0-9])|^0\.0\.0\.0$", "127.0.0.1", text)
        text = re.sub(r"\b(8000|5432|6379)\b", lambda port: str(self._ports[port[0]]), text)
        return text.replace("$$", "$")

    def environment(self, name):
        given = self.services[name].get("environment", {})
        return {variable: self._local(value) for variable, value in given.items()}

    def start(self, name, *more):
        for needed in self.services[name].get("depends_on", ()):
            self.wait_for(needed)
        command = map(self._local, self.services[name]["command"])
        self.site.spawn(*command, *more, **self.environment(name))

    def is_healthy(self, name):
        kind, *check = map(self._local, self.services[name]["healthcheck"]["test"])
        command = {"CMD": check, "CMD-SHELL": ["sh", "-c", *check]}[kind]
        env = self.site.env | self.environment(name)
        run = subprocess.run(command, env=env, cwd=self.site.folder, capture_output=True)
        return run.returncode == 0

    def wait_for(self, name):
        eventually(lambda: self.is_healthy(name), 180)


@pytest.fixture
def processes(config, tmp_path):
    program("redis-server")
    postgres = Postgres()
    plain = None
    try:
        # This is what the Postgres image does with its two variables.
        given = config["services"]["postgres"]["environment"]
        user, password = given["POSTGRES_USER"], given["POSTGRES_PASSWORD"]
        postgres.execute(f"CREATE USER {user} PASSWORD '{password}'")
        postgres.execute(f"CREATE DATABASE {user} OWNER {user}")
        plain = PlainProcesses(config["services"], tmp_path, postgres)
        yield plain
    finally:
        if plain:
            plain.site.stop()
        postgres.remove()


def test_its_commands_become_healthy_on_an_empty_database_and_carry_a_session(processes):
    assert not any(map(processes.is_healthy, ["redis", "web", "worker", "beat"]))
    processes.start("redis", "--bind", "127.0.0.1")
    for name in ("web", "worker", "beat"):
        processes.start(name)
    for name in processes.services:
        processes.wait_for(name)

    # As `docker compose exec web blackfile ...` would.
    site = processes.site
    site.command, site.url = ["blackfile"], f"http://127.0.0.1:{processes.web_port}"
    site.env |= processes.environment("web")
    game = Game(site.add_user("gwen"))
    hero = game.character()
    game.start()
    game.gm.act(hero, "roll", skill="sneak")
    game.end(free_xp=7)
    assert eventually(lambda: game.gm.sheet(hero)["free_xp"], 120) == 7
    assert f"{REQUIRED['BLACKFILE_URL']}/setup/" in site.output
    assert "Traceback" not in site.output
    assert DATABASE_PASSWORD not in site.output
