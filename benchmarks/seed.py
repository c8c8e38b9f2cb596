"""Fills a site with some years of play, and prints the ids of what is in it as JSON."""

import itertools
import json
import random
import sys
from datetime import timedelta

from benchmarks import in_process

in_process.start()

from django.db import transaction  # noqa: E402
from django.utils import timezone  # noqa: E402

from blackfile.tasks import work_through_due  # noqa: E402
from campaign.log.search import campaigns_due_indexing  # noqa: E402
from campaign.models import Campaign, Entry  # noqa: E402
from campaign.models.ids import new_id  # noqa: E402
from casefiles.files.writing import write  # noqa: E402
from casefiles.models import CaseFile  # noqa: E402
from sessions.models import Session  # noqa: E402
from tests.characters.pictures import picture  # noqa: E402
from tests.conftest import person  # noqa: E402
from tests.support.api import Game  # noqa: E402

PLAYERS, CREATURES = 6, 12
# In a year of play.
CHARACTERS, FILES, SESSIONS, ENTRIES = 50, 500, 50, 20_000
BUILD = {"skills": {"pistols": 5, "sneak": 4}, "tags": {"physical": "pistols"}}
SYLLABLES = [
    "an",
    "bel",
    "cor",
    "du",
    "eth",
    "fi",
    "gra",
    "hol",
    "ir",
    "ka",
    "lum",
    "mor",
    "ne",
    "os",
    "pra",
    "quen",
    "ril",
    "sta",
    "tho",
    "ul",
    "ven",
    "wy",
]

chance = random.Random(1)
VOCABULARY = ["the", "containment", "porter"] + [
    "".join(chance.choices(SYLLABLES, k=chance.randint(2, 4))) for _ in range(20_000)
]
# As in a real language, the nth word is n times rarer than the first.
FREQUENCIES = list(itertools.accumulate(1 / rank for rank in range(1, len(VOCABULARY) + 1)))


def words(count):
    return " ".join(chance.choices(VOCABULARY, cum_weights=FREQUENCIES, k=count))


def play_a_night(game, players, party):
    game.start()
    for player, character in zip(players, party, strict=True):
        game.gm.act(character, "damage", amount="1d3", lethal=True)
        # Every night earns XP, so that each size of site has a ledger to match.
        player.act(character, "roll", skill="pistols", dice=[11])
        for skill in ("sneak", "lying", "athletics"):
            player.act(character, "roll", skill=skill)
        player.post(f"{game.path}messages/", text=words(12))


def add_a_past(game, years):
    """The first night's entries, again and again, in sessions of their own."""
    night = Entry.objects.filter(campaign=game.id, session=1).exclude(action="start_session")
    played, now, last = itertools.cycle(list(night.values())), timezone.now(), int(SESSIONS * years)
    for number in range(2, last + 1):
        when = now - timedelta(weeks=last - number + 1)
        times = {"starts_at": when, "started_at": when, "ended_at": when}
        Session.objects.create(campaign_id=game.id, number=number, title=words(3), **times)
        Entry.objects.bulk_create(
            Entry(**row | {"position": None, "id": new_id(), "session": number})
            for row in itertools.islice(played, ENTRIES // SESSIONS)
        )
    Campaign.objects.filter(pk=game.id).update(sessions_ended=last)


def add_files(game, count):
    campaign = Campaign.objects.get(pk=game.id)
    titles = [f"{words(2).title()} {number}" for number in range(count)]
    for number, title in enumerate(titles):
        links = " and ".join(f"[[{each}]]" for each in chance.sample(titles, 3))
        body = f"## {words(3)}\n\n{words(120)} ||3: {words(20)}||.\n\n{links}. {words(100)}"
        content = {"title": title, "body": f"{body}\n\n%%{words(30)}%%", "tags": [words(1)]}
        file = CaseFile(campaign=campaign, audience="table" if number % 2 else "gm")
        write(file, content | {"kind": chance.choice(["anomaly", "person", "place"])}, "user0")
    return file.pk


def campaign(gm, players, years):
    """Six players' characters in an encounter with twelve creatures, and a past."""
    game = Game(gm, *players)
    party = [game.character(each, f"Agent {each.name}", **BUILD) for each in players]
    game.character(name="Guard", kind="npc", count=CREATURES)
    cast = gm.get(f"{game.path}characters/")["results"]
    for character in cast:
        gm.act(character, "give", listing="Ballistic vest")
    for creature in cast[PLAYERS:]:
        gm.act(creature, "reveal")
    for number in range(int(CHARACTERS * years) - len(cast)):
        veteran = game.character(
            name=f"Veteran {number}", **BUILD, kind="npc" if number % 8 else "player"
        )
        gm.act(veteran, "reveal" if number % 8 else "kill")
    play_a_night(game, players, party)
    game.end()
    add_a_past(game, years)
    file_id = add_files(game, int(FILES * years))
    play_a_night(game, players, party)
    ended = game.end()
    gm.patch(f"files/{ended['recap']}/", audience="table")
    soon = (timezone.now() + timedelta(days=7)).isoformat()
    gm.post(f"{game.path}sessions/", title="Next time", starts_at=soon)
    play_a_night(game, players, party)
    upload = gm.upload(f"{game.path}uploads/", "map.jpg", picture())
    handout = gm.post(f"{game.path}handouts/", picture=upload["id"])
    for player in players:
        player.post(f"handouts/{handout['id']}/put-away/")
    gm.upload(f"characters/{party[0]['id']}/portrait/", "me.jpg", picture())
    return {
        "campaign_id": game.id,
        "character_id": party[0]["id"],
        "encounter_id": gm.post(f"{game.path}encounters/", characters=[c["id"] for c in cast])[
            "id"
        ],
        "entry_id": gm.act(party[1], "damage", amount=1)["entry"]["id"],
        "file_id": file_id,
        "member_id": game.member_id(players[0]),
        "session_id": ended["id"],
        "upload_id": upload["id"],
        "table_id": "trauma",
        "number": "1",
        "field": "notes",
        "key": "roll",
    }


def seed(years, campaigns):
    gm = person("user0", is_admin=True)
    players = [person(f"user{number}") for number in range(1, 1 + PLAYERS)]
    stranger = person("stranger")
    for _ in range(campaigns - 1):
        Game(stranger).character()
    ids = campaign(gm, players, years)
    while campaigns_due_indexing():
        work_through_due()
    return ids


if __name__ == "__main__":
    with transaction.atomic():
        print(json.dumps(seed(float(sys.argv[1]), int(sys.argv[2]))))
