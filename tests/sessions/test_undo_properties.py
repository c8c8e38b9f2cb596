import random
from collections import Counter

import pytest

from characters.models import Character
from rules.dice import FairDice
from tests.sessions.play import undo_path
from tests.sessions.random_play import Evening

pytestmark = pytest.mark.parametrize("seed", range(2))


@pytest.fixture
def evening(either, player, seed, world_clock, monkeypatch):
    rng = random.Random(seed)
    monkeypatch.setattr(FairDice, "roll", lambda self, sides: rng.randint(1, sides))
    return Evening(either, player, rng)


def undoable(evening):
    return [entry for entry in evening.game.log() if entry["undoable"]]


def undo_with_dependants(gm, entry):
    gm.post(undo_path(entry), also=gm.get(undo_path(entry))["also"])


def check_sheets(evening):
    gm = evening.gm
    for character in Character.objects.all():
        assert character.sheet.is_sound()
        sheet = gm.sheet({"id": character.pk})
        assert 0 <= sheet["sanity"]["current"] <= sheet["sanity"]["max"]
        if evening.is_scp:
            assert 0 <= sheet["hp"]["current"] <= sheet["hp"]["max"]
            ledger, sums = gm.get(f"characters/{character.pk}/ledger/"), Counter()
            for move in (move for row in ledger["results"] for move in row["moves"]):
                sums[move["pool"]] += move["amount"]
            assert sums == Counter({each["pool"]: each["amount"] for each in ledger["pools"]})
            assert all(each["amount"] > 0 for each in ledger["pools"])
    running = gm.get(f"{evening.game.path}encounters/")["results"]
    listed = {each["id"] for encounter in running for each in encounter["combatants"]}
    assert listed == {each.pk for each in Character.objects.filter(in_encounter=True)}


def test_undoing_at_random_never_breaks_a_sheet(evening):
    evening.game.start()
    for _ in range(3):
        evening.play(15)
        for _ in range(2):
            if entries := undoable(evening):
                undo_with_dependants(evening.gm, evening.rng.choice(entries))
                check_sheets(evening)


def test_undoing_everything_newest_first_restores_the_beginning(evening):
    def state():
        return {each.pk: each.sheet for each in Character.objects.all()}, evening.game.clock

    before = state()
    evening.game.start()
    evening.play(40)
    assert state() != before
    for entry in reversed(evening.game.log()):
        if entry["undoable"]:
            reply = evening.gm.send("POST", undo_path(entry), {})
            # The later part of an event takes the earlier with it.
            assert reply.status_code == 200 or b"already_undone" in reply.content, reply.content
    assert state() == before
