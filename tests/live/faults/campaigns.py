"""Two campaigns to hold up to a fault: one that is never left alone, and one that always is."""

import secrets
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from threading import Event

from rules.scp_d12.tables import SKILLS
from tests.live.faults.audit import FULL_HP, entries_of, replayed_sheet, stored_sheet
from tests.live.faults.clients import Listening, Retrying
from tests.live.faults.cluster import PATIENCE
from tests.support.api import Game
from tests.support.services import eventually

FREE_XP = 7
PACE = 15
WRITES = ("roll", "adjust_xp", "buy", "damage")


class Busy:
    """Two people roll and buy without pause. An hour passes every few seconds, so their requests
    also race the workers to apply its recovery."""

    def __init__(self, cluster):
        self.cluster = cluster
        self.game = Game(Retrying(cluster.gm, cluster.urls))
        self.heroes = [self.game.character(name=name) for name in ("Reyes", "Pike")]
        self.game.start()
        self.game.end(pace=1440)
        self.screens = [Listening(self.game, url) for url in cluster.urls]
        self.callers = [Retrying(cluster.gm, cluster.urls) for _ in self.heroes]
        self.acknowledged = []
        self._over = Event()
        pool = ThreadPoolExecutor()
        self._players = [
            pool.submit(self._play, *seat) for seat in zip(self.callers, self.heroes, strict=True)
        ]
        pool.shutdown(wait=False)

    def _play(self, caller, hero):
        for skill in cycle(SKILLS):
            if self._over.wait(0.4):
                return
            self._act(caller, hero, "roll", skill=skill)
            self._act(caller, hero, "adjust_xp", skill=skill, amount=100, reason="Study")
            self._act(caller, hero, "buy", skill=skill)
            if caller.sheet(hero)["hp"]["current"] == FULL_HP:
                self._act(caller, hero, "damage", amount=7)

    def _act(self, caller, hero, action, **body):
        request = ("POST", f"characters/{hero['id']}/actions/{action}/", body)
        key = {"Idempotency-Key": secrets.token_hex()}
        reply = caller.send(*request, **key)
        assert reply.status_code == 200, reply.text
        if action == "buy":
            # As if the reply had been lost on its way.
            assert caller.send(*request, **key).content == reply.content
        self.acknowledged.append(reply.json()["entry"]["id"])

    @property
    def retries(self):
        return sum(caller.retries for caller in self.callers)

    def goes_on(self):
        wanted = len(self.acknowledged) + 8

        def has_got_there():
            for player in self._players:
                assert not player.done(), player.exception()
            return len(self.acknowledged) >= wanted

        eventually(has_got_there, PATIENCE)

    def stop(self):
        self._over.set()
        for screen in self.screens:
            screen.wanted = False

    def audit(self):
        self.goes_on()
        self._over.set()
        for player in self._players:
            player.result(PATIENCE)
        self.game.gm.patch(f"{self.game.path}clock/", pace=0)
        entries = entries_of(self.cluster, self.game)
        written = [entry["id"] for entry in entries if entry["action"] in WRITES]
        assert sorted(written) == sorted(self.acknowledged)
        for hero in self.heroes:
            assert replayed_sheet(entries, hero) == stored_sheet(self.cluster, hero)
        ids = [entry["id"] for entry in entries]
        for screen in self.screens:
            screen.hears(ids[-1])
            assert screen.seen == ids[ids.index(screen.seen[0]) :]


class Resting:
    """Nobody touches it once its session ends, so only background work can change its sheets."""

    def __init__(self, cluster):
        self.cluster = cluster
        self.game = Game(Retrying(cluster.gm, cluster.urls[:1]))
        self.heroes = [self.game.character(name=name) for name in ("Okafor", "Lind")]
        self.game.start()
        for hero in self.heroes:
            self.game.gm.act(hero, "damage", amount=FULL_HP - 1)

    def end_session(self, pace=PACE):
        """The awards are due at once, an hour's recovery in four seconds, and the next hour's
        four minutes after that."""
        self.game.end(free_xp=FREE_XP, time="skip", skip={"minutes": 59}, pace=pace)

    def set_pace(self):
        self.game.gm.patch(f"{self.game.path}clock/", pace=PACE)

    def say(self, text):
        return self.game.gm.post(f"{self.game.path}messages/", text=text)["entry"]["id"]

    def done(self, action):
        entries = entries_of(self.cluster, self.game)
        return sorted(entry["subject_id"] for entry in entries if entry["action"] == action)

    def audit(self):
        eventually(lambda: self.done("award") and self.done("recovery"), PATIENCE)
        everyone = sorted(hero["id"] for hero in self.heroes)
        assert self.done("award") == self.done("recovery") == everyone
        for hero in self.heroes:
            sheet = stored_sheet(self.cluster, hero)
            assert (sheet.free_xp, sheet.hp.current) == (FREE_XP, 7)
            assert replayed_sheet(entries_of(self.cluster, self.game), hero) == sheet
        awards = f"SELECT id FROM game_sessions_award WHERE campaign_id = '{self.game.id}'"
        assert self.cluster.query(awards) == []

    def end_session_and_corrupt_a_sheet(self):
        """Its recovery then fails at every sweep. Returns a function that mends it."""
        self.end_session(pace=0)
        eventually(lambda: self.done("award"), PATIENCE)
        update = "UPDATE characters_character SET kind = '{}' WHERE id = '{}'"
        self.cluster.query(update.format("garbled", self.heroes[0]["id"]))
        self.set_pace()
        return lambda: self.cluster.query(update.format("player", self.heroes[0]["id"]))
