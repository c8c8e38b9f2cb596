"""A site whose time, dice and ids are scripted, so that two of them can be told apart only by a
leak. The nth step happens at the same moment and draws the same ids in every world, which lets
timestamps and ETags be compared as they are."""

import json
import random
from collections import defaultdict
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from http.cookies import SimpleCookie
from unittest.mock import patch
from urllib.parse import urlencode

import time_machine
from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from campaign.models import User
from campaign.tokens.commands import issue_token
from campaign.web import rates
from rules.dice import FairDice
from tests.secrecy.database import contents, noting_writes, undone
from tests.secrecy.people import MEMBERS
from tests.secrecy.replies import Reply, numbered, text_of
from tests.secrecy.streams import Streams
from tests.support.api import Caller
from tests.support.site import PASSWORD

DAWN = datetime(2031, 3, 1, 18, tzinfo=UTC)
RATES = [rate for rate in vars(rates).values() if isinstance(rate, rates.Rate)]


class Actor(Caller):
    """Someone in the story. Each of their requests is a step."""

    def __init__(self, world, user):
        super().__init__(user.username, issue_token(user).secret, world.client)
        self.world, self.user = world, user

    def send(self, method, path, *args, **headers):
        return self._stepping(super().send, method, path, *args, **headers)

    def send_file(self, *args):
        return self._stepping(super().send_file, *args)

    def _stepping(self, send, *args, **headers):
        with self.world.step():
            response = send(*args, **headers)
        self.world.witness(self.name, "reply", text_of(response))
        return response


class World:
    def __init__(self, system, unlike_for, clock):
        self.system, self.unlike_for, self.clock = system, unlike_for, clock
        self.client = Client(raise_request_exception=False)
        self.streams = Streams()
        self.tokens, self.sign_ins = {}, {}
        self.ids, self.known_to = {}, {}
        self.witnessed = defaultdict(dict)
        self.chance, self.face = random.Random(), 5
        self.steps, self.asides, self.is_aside = 0, 0, False

    def differs(self, known_to):
        """Whether a secret of theirs is one that this world has otherwise than the first."""
        return self.unlike_for is not None and self.unlike_for not in known_to

    def either(self, known_to, first, other):
        return other if self.differs(known_to) else first

    def secret(self, known_to):
        """Words that only they may read. Both kinds hold a word that the routes search for."""
        words = self.either(known_to, "amber", "violet and rather longer")
        return f"{canary(known_to)} {words}"

    def name(self, thing, value, known_to=MEMBERS):
        if thing.startswith("entry."):
            value = value.get("entry", value)
        self.ids[thing] = value["id"] if isinstance(value, dict) else value
        self.known_to[thing] = known_to
        return value

    def person(self, name, **fields):
        with self.step():
            password = make_password(PASSWORD, salt="the same in every world, and long")
            actor = Actor(self, User.objects.create(username=name, password=password, **fields))
            self.client.force_login(actor.user, settings.AUTHENTICATION_BACKENDS[-1])
        self.tokens[name] = actor.token
        self.sign_ins[name] = self.client.cookies[settings.SESSION_COOKIE_NAME].value
        return actor

    @contextmanager
    def step(self):
        self.steps, self.asides = (
            (self.steps, self.asides + 1) if self.is_aside else (self.steps + 1, 0)
        )
        self._set_the_scene(f"{self.steps}.{self.asides}")
        yield
        for listener, events in self.streams.delivered():
            self.witness(listener, "stream", events)

    @contextmanager
    def aside(self):
        """For steps that not every world takes. They fall between the others."""
        self.is_aside = True
        yield
        self.is_aside = False

    @contextmanager
    def dice_showing(self, face):
        usual, self.face = self.face, face
        yield
        self.face = usual

    @contextmanager
    def arranged(self, arrange):
        steps = self.steps
        with undone():
            if arrange:
                arrange(self)
            yield
        self.steps, self.asides = steps, 0

    def witness(self, who, how, text):
        key = f"{how} at step {self.steps}.{self.asides}"
        self.witnessed[who][key] = self.witnessed[who].get(key, "") + self.plain(text)

    def plain(self, text):
        return numbered(text, {value: thing for thing, value in self.ids.items()})

    def ask(self, who, probe, swapping=None):
        """The reply, with the world left as it was. `swapping` is a thing and another id for it."""
        self._set_the_scene("asking", later=timedelta(seconds=1))
        with undone():
            with noting_writes() as writes:
                response = self._send(who, probe.filled(self.ids | dict(filter(None, [swapping]))))
                text = text_of(response)
            to_sign_in = _leads_to_sign_in(response)
            left = writes and (to_sign_in or response.status_code >= 400) and contents()
        changed = [name for name, rows in contents().items() if rows != left[name]] if left else []
        if swapping:
            text = text.replace(swapping[1], "<asked for>")
        return Reply(response.status_code, self.plain(text), to_sign_in, changed)

    def _set_the_scene(self, seed, later=timedelta()):
        self.clock.move_to(DAWN + timedelta(seconds=self.steps, milliseconds=self.asides) + later)
        self.chance.seed(seed)
        self.client.cookies = SimpleCookie()
        for rate in RATES:
            rate.reset()

    def _send(self, who, probe):
        headers = dict(probe.headers)
        if probe.is_api and who in self.tokens:
            headers["Authorization"] = f"Bearer {self.tokens[who]}"
        elif who in self.sign_ins:
            self.client.cookies[settings.SESSION_COOKIE_NAME] = self.sign_ins[who]
        if probe.file and probe.method == "POST":
            file = probe.file(self) if callable(probe.file) else probe.file
            form = {"file": SimpleUploadedFile(*file)}
            return self.client.post(probe.address, form, headers=headers)
        if probe.is_api:
            body, kind = json.dumps(probe.body) if probe.body else "", "application/json"
        else:
            body, kind = urlencode(list(_boxes(probe.body))), "application/x-www-form-urlencoded"
        return self.client.generic(probe.method, probe.address, body, kind, headers=headers)


def canary(known_to):
    return f"canary{''.join(sorted(known_to))}only"


def _leads_to_sign_in(response):
    """htmx is told to load the whole page, which is then redirected."""
    if "HX-Refresh" in response:
        return not response.content
    return response.get("Location", "").startswith("/sign-in/?next=")


def _boxes(body, prefix=""):
    """A body as a form would send it."""
    for name, value in body.items():
        if isinstance(value, dict):
            yield from _boxes(value, f"{prefix}{name}.")
        else:
            yield from ((prefix + name, v) for v in (value if isinstance(value, list) else [value]))


@contextmanager
def empty_world(system, unlike_for=None):
    """With `unlike_for`, everything that is kept from that person is otherwise."""
    with time_machine.travel(DAWN, tick=False) as clock, undone():
        world = World(system, unlike_for, clock)
        with (
            patch("secrets.token_bytes", world.chance.randbytes),
            patch.object(FairDice, "roll", lambda _, sides: min(world.face, sides)),
        ):
            yield world
