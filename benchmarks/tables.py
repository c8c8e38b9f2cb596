"""Makes tables of a GM and four players, and prints who sits at each as JSON."""

import json
import sys

from benchmarks import in_process

in_process.start()

from django.conf import settings  # noqa: E402
from django.db import transaction  # noqa: E402

from tests.conftest import person  # noqa: E402
from tests.support.api import Game  # noqa: E402

settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


def table(number):
    people = [person(f"user{number * 5 + seat}") for seat in range(5)]
    game = Game(*people)
    character = game.character(people[1])
    game.start()
    tokens = [each.token for each in people]
    return {"campaign": game.id, "character": character["id"], "tokens": tokens}


with transaction.atomic():
    print(json.dumps([table(number) for number in range(int(sys.argv[1]))]))
