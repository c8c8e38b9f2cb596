"""Fills a site, and prints what the timer needs to know of it as JSON."""

import itertools
import json
import sys

import django
from django.conf import settings

settings.INSTALLED_APPS.append("rest_framework.authtoken")
settings.ALLOWED_HOSTS.append("testserver")
settings.STATIC_ROOT.mkdir(exist_ok=True)
django.setup()

from django.contrib.auth.models import Group  # noqa: E402
from django.core.management import call_command  # noqa: E402
from django.db import connection, transaction  # noqa: E402
from rest_framework.authtoken.models import Token  # noqa: E402

from campaign.models import Entry  # noqa: E402
from campaign.models.ids import new_id  # noqa: E402
from tests.conftest import person  # noqa: E402
from tests.support.api import Game  # noqa: E402

PLAYERS, CREATURES = 6, 12


def campaign(gm, players, characters, entries):
    """Six players' characters in an encounter with twelve creatures, and a past."""
    game = Game(gm, *players)
    build = {"skills": {"pistols": 5, "sneak": 4}, "tags": {"physical": "pistols"}}
    party = [game.character(each, f"Agent {each.name}", **build) for each in players]
    game.character(name="Guard", kind="npc", count=CREATURES)
    game.start()
    for player, character in zip(players, party, strict=True):
        gm.act(character, "give", listing="Ballistic vest")
        gm.act(character, "damage", amount=3, lethal=True)
        for skill in ("pistols", "sneak", "lying"):
            player.act(character, "roll", skill=skill)
    cast = gm.get(f"{game.path}characters/")["results"]
    for creature in cast[PLAYERS:]:
        gm.act(creature, "reveal")
    for number in range(characters - len(cast)):
        gm.act(game.character(name=f"Veteran {number}", **build), "retire")

    played = itertools.cycle(Entry.objects.filter(campaign=game.id, action="roll").values())
    fresh = ({**row, "position": None, "id": new_id()} for row in itertools.islice(played, entries))
    while batch := [Entry(**row) for row in itertools.islice(fresh, 5000)]:
        Entry.objects.bulk_create(batch)
    gm.post(f"{game.path}encounters/", characters=[each["id"] for each in cast])
    return {"campaign": game.id, "character": party[0]["id"]}


def seed(characters, entries):
    gm, *players = (person(f"user{number}") for number in range(1 + PLAYERS))
    return {
        **campaign(gm, players, characters, entries),
        "row": Group.objects.create(name="plain").pk,
        "baseline_token": Token.objects.create(user=gm.user).key,
        **{
            role: {"token": who.token, "session": who.browser.cookies["blackfile_session"].value}
            for role, who in (("gm", gm), ("player", players[0]))
        },
    }


if __name__ == "__main__":
    call_command("migrate", verbosity=0)
    with transaction.atomic():
        print(json.dumps(seed(*map(int, sys.argv[1:]))))
    connection.cursor().execute("ANALYZE")
