"""Every operation of the API, and a campaign with something for each of them to name."""

import re
from typing import NamedTuple

from blackfile.errors import NoSuchEndpoint
from blackfile.urls import api
from tests.characters.pictures import picture
from tests.support.discord import URLS
from tests.support.zips import zipped

SKILLS = {"scp-d12": ("roll", "sneak"), "cthulhu-lite": ("check", "listen")}


class Operation(NamedTuple):
    method: str
    route: str
    """As the schema has it, without `/api/v1/`."""

    def path(self, ids):
        listing = {"key": ids["listing"]} if "/library/" in self.route else {}
        return self.route.format_map(ids | listing)

    def __str__(self):
        return f"{self.method} {self.route}"


OPERATIONS = [
    Operation(method.upper(), re.sub(r"<\w+:(\w+)>", r"{\1}", str(pattern.pattern)))
    for pattern in api
    if (endpoint := getattr(pattern.callback, "cls", NoSuchEndpoint)) is not NoSuchEndpoint
    for method in ("get", "post", "put", "patch", "delete")
    if hasattr(endpoint, method)
]


def furnish(game, player):
    """The ids of one of everything, in the middle of a fight."""
    gm, path = game.gm, game.path
    roll, skill = SKILLS[gm.get(path)["system"]]
    hero = game.character(player)
    gm.upload(f"characters/{hero['id']}/portrait/", "me.jpg", picture())
    gm.call("PUT", f"{path}webhooks/table/", {"url": URLS["table"]})
    session = game.start()
    player.act(hero, roll, skill=skill, secrecy="blind")
    file = gm.post(f"{path}files/", title="A file", body="[[Reyes]] ||hides||", audience="table")
    return {
        "campaign_id": game.id,
        "character_id": hero["id"],
        "session_id": session["id"],
        "encounter_id": gm.post(f"{path}encounters/")["id"],
        "entry_id": player.act(hero, "damage", amount=1)["entry"]["id"],
        "roll_id": gm.get(f"{path}blind-rolls/")["results"][0]["id"],
        "file_id": file["id"],
        "number": 1,
        "handout_id": gm.post(f"{path}handouts/", file=file["id"], to=[player.name])["id"],
        "upload_id": gm.upload(f"{path}uploads/", "a.txt", b"Text")["id"],
        "import_id": gm.upload(f"{path}vault-imports/", "a.zip", zipped({"a.md": "A"}))["id"],
        "table_id": gm.post(f"{path}tables/", name="Omens", text="1 Crows\n2 Fog")["id"],
        "listing": gm.get(f"{path}library/")["results"][0]["key"],
        "member_id": game.member_id(player),
        "code": gm.post(f"{path}invites/")["code"],
        "user_id": player.get("me/")["id"],
        "token_id": gm.post("me/tokens/", name="Spare")["id"],
        "audience": "table",
        "key": "damage",
    }
