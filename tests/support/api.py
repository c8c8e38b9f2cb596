"""Calling the API as someone, through Django's test client or over real HTTP."""

import json
from dataclasses import dataclass

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client


class Caller:
    def __init__(self, name, token, http=None):
        self.name = name
        self.token = token
        self.http = http or Client()

    def send(self, method, path, body=None, **headers):
        """The raw response. `body` is JSON already if it is text."""
        content = body if isinstance(body, str) else "" if body is None else json.dumps(body)
        headers = {"Authorization": f"Bearer {self.token}", **headers}
        url = f"/api/v1/{path}"
        if isinstance(self.http, Client):
            return self.http.generic(method, url, content, "application/json", headers=headers)
        return self.http.request(method, url, content=content, headers=headers)

    def call(self, method, path, body=None):
        response = self.send(method, path, body)
        assert response.status_code < 300, response.content
        return response.json() if response.content else None

    def get(self, path):
        return self.call("GET", path)

    def post(self, path, /, **body):
        return self.call("POST", path, body)

    def patch(self, path, /, **body):
        return self.call("PATCH", path, body)

    def send_file(self, path, name, content):
        """The raw response to a multipart upload."""
        url, headers = f"/api/v1/{path}", {"Authorization": f"Bearer {self.token}"}
        if isinstance(self.http, Client):
            return self.http.post(url, {"file": SimpleUploadedFile(name, content)}, headers=headers)
        return self.http.post(url, files={"file": (name, content)}, headers=headers)

    def upload(self, path, name, content):
        response = self.send_file(path, name, content)
        assert response.status_code < 300, response.content
        return response.json()

    def refused(self, method, path, body=None):
        response = self.send(method, path, body)
        assert response.status_code >= 400, response.content
        return Refused(response.status_code, **response.json()["errors"][0])

    def act(self, character, action, /, **body):
        return self.post(f"characters/{character['id']}/actions/{action}/", **body)

    def cannot(self, character, action, /, **body):
        return self.refused("POST", f"characters/{character['id']}/actions/{action}/", body)

    def sheet(self, character):
        return self.get(f"characters/{character['id']}/")


@dataclass
class Refused:
    status: int
    code: str
    detail: str
    attr: str | None


class Game:
    """A campaign, with short ways to do what most tests need."""

    def __init__(self, gm, *players, system="scp-d12", **new):
        self.gm = gm
        self.id = gm.post("campaigns/", name="Site 19", system=system, **new)["id"]
        self.path = f"campaigns/{self.id}/"
        for player in players:
            self.seat(player)

    def seat(self, caller, role="player"):
        code = self.gm.post(f"{self.path}invites/", role=role)["code"]
        caller.post(f"invites/{code}/accept/")
        return code

    def character(self, player=None, name="Reyes", **build):
        played_by = {"player": player.name} if player else {}
        return self.gm.post(f"{self.path}characters/", name=name, **played_by, **build)

    def member_id(self, caller):
        members = self.gm.get(f"{self.path}members/")["results"]
        return next(member["id"] for member in members if member["username"] == caller.name)

    def start(self, **body):
        self.session = self.gm.post(f"{self.path}sessions/", title="A night")
        return self.gm.post(f"sessions/{self.session['id']}/start/", **body)

    def end(self, **body):
        return self.gm.post(f"sessions/{self.session['id']}/end/", **body)

    def advance(self, minutes):
        return self.gm.post(f"{self.path}clock/advance/", minutes=minutes)

    @property
    def clock(self):
        return self.gm.get(self.path)["clock"]

    def log(self, reader=None):
        entries, path = [], f"{self.path}log/"
        while path:
            page = (reader or self.gm).get(path)
            entries += page["results"]
            path = page["next"] and page["next"].partition("/api/v1/")[2]
        return entries
