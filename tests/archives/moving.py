"""Exporting, importing and editing archives, and reading a campaign as someone sees it."""

import json
import re

from django.apps import apps

from tests.support.api import Game
from tests.support.zips import unzipped, zipped

ID = re.compile(r"\b[0-9a-f]{20}\b")


def download(caller, path):
    response = caller.send("GET", path)
    assert response.status_code == 200, response.content
    return response.getvalue() if hasattr(response, "getvalue") else response.content


def export(game):
    return download(game.gm, f"{game.path}export/")


def send_archive(caller, archive):
    return caller.send_file("campaigns/import/", "campaign.zip", archive)


class Existing(Game):
    def __init__(self, gm, campaign):
        self.gm, self.id, self.path = gm, campaign["id"], f"campaigns/{campaign['id']}/"

    def named(self, kind, name):
        found = self.gm.get(f"{self.path}{kind}/")["results"]
        return next(each for each in found if name in (each.get("name"), each.get("title")))


def imported(gm, archive):
    response = send_archive(gm, archive)
    assert response.status_code == 201, response.content
    return Existing(gm, response.json())


class Opened(dict):
    """An archive's members by name, with the JSON parsed."""

    def __init__(self, archive):
        members = unzipped(archive).items()
        super().__init__({k: json.loads(v) if k.endswith(".json") else v for k, v in members})

    def part(self, name):
        return self[f"{name}/0001.json"]

    def one(self, part, **fields):
        return next(each for each in self.part(part) if fields.items() <= each.items())

    def closed(self):
        return zipped({k: v if isinstance(v, bytes) else json.dumps(v) for k, v in self.items()})


def replies(game, reader=None):
    """By address, all that the API tells someone of a campaign."""
    reader, seen = reader or game.gm, {}

    def read(*paths):
        for path in paths:
            response = reader.send("GET", path)
            assert response.status_code in (200, 403), response.content
            seen[path] = response.json()
        return seen[path].get("results", [])

    lists = ("", "log/", "library/", "blind-rolls/", "encounters/", "memorial/", "sessions/")
    searches = ("search/?q=statue", "search/?q=rope", "search/?q=173")
    read(*(game.path + each for each in (*lists, *searches)))
    for table in read(f"{game.path}tables/"):
        read(f"{game.path}tables/{table['id']}/")
    for each in read(f"{game.path}characters/"):
        read(*(f"characters/{each['id']}/{p}" for p in ("", "working/", "ledger/", "chart/")))
    for file in (*read(f"{game.path}files/"), *read(f"{game.path}files/?shelf=bin")):
        read(f"files/{file['id']}/")
        for version in read(f"files/{file['id']}/versions/"):
            read(f"files/{file['id']}/versions/{version['number']}/")
    return seen


def play_on(game):
    """Someone rolls, is hurt and has it undone, and the session ends with a recap."""
    gm, before = game.gm, len(game.log())
    sessions = gm.get(f"{game.path}sessions/")["results"]
    live = [each for each in sessions if each["status"] == "live"]
    game.session = live[0] if live else game.start()
    reyes = gm.sheet(game.named("characters", "Reyes"))
    gm.act(reyes, "check", **{"stats": ["agility"]} if "hp" in reyes else {"stat": "wisdom"})
    harm = gm.act(reyes, "sanity_damage", amount=1)
    assert harm["character"]["sanity"]["current"] == reyes["sanity"]["current"] - 1
    gm.post(f"entries/{harm['entry']['id']}/undo/")
    assert gm.sheet(reyes)["sanity"] == reyes["sanity"]
    assert game.end(blind_rolls="reveal")["status"] == "ended"
    assert gm.post(f"sessions/{game.session['id']}/recap/")["kind"] == "recap"
    assert len(game.log()) >= before + 4


def rows():
    return {m: m._base_manager.count() for m in apps.get_models(include_auto_created=True)}
