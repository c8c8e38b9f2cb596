"""The trauma table: rows as pasted, and rolling on them by weight."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.inputs import Given
from rules.library import Library
from rules.random_tables import RandomTable, read_table
from rules.scp_d12 import GAME
from rules.scp_d12.trauma import TraumaListing
from tests.rules.harness import invalid
from tests.rules.scp_d12.agent import Agent
from tests.rules.test_fuzzed_text import LONGEST, made_of, seeded

TREMOR = TraumaListing(name="Tremor", quirk="Hands shake.", losses={"agility": 1}, price=8)


def read(text):
    return Given(TraumaListing.fields_in(text)).read(TraumaListing)


@pytest.mark.parametrize(
    "text",
    [
        "Tremor: Hands shake. (−1 agility, 8 XP)",
        "Tremor:  Hands\nshake. (-1 to Agility; 8xp).",
        "Tremor: Hands shake. (8 XP and agility –1)",
        "Tremor: Hands shake. (lose 1 agility, 8 XP)",
        "Tremor · Hands shake. · −1 agility · 8 XP",
    ],
)
def test_a_row_gives_its_name_quirk_losses_and_price(text):
    assert read(text) == TREMOR


@pytest.mark.parametrize(
    ("text", "name", "quirk", "losses", "price"),
    [
        ("Hums.", "Hums", "Hums.", {}, 12),
        ("Hum: Hums (−2 charm)", "Hum", "Hums", {"charm": 2}, 12),
        ("Hum: Hums (1,200 XP)", "Hum", "Hums", {}, 1200),
        ("Hum: -1 charm, so hums", "Hum", "-1 charm, so hums", {"charm": 1}, 12),
        ("Hum: Hums (at night, 9 XP)", "Hum", "Hums (at night, 9 XP)", {}, 9),
        ("Hum: Fears -1 charm (9 XP)", "Hum", "Fears -1 charm", {}, 9),
        ("Hums " * 9, "Hums " * 7 + "Hums…", "Hums " * 8 + "Hums", {}, 12),
        ("m" * 50, "m" * 40 + "…", "m" * 50, {}, 12),
    ],
)
def test_a_looser_row_loses_nothing(text, name, quirk, losses, price):
    assert read(text) == TraumaListing(name=name, quirk=quirk, losses=losses, price=price)


@pytest.mark.parametrize(
    ("costs", "cause"),
    [
        ("−1 agilty, 8 XP", "Did you mean Agility?"),
        ("−1 toughness, 8 XP", "no stat that a trauma can lower called “toughness”"),
        ("−13 charm", "at most 12"),
        ("9" * 5000 + " XP", "at most 100,000"),
    ],
    ids=lambda text: text[:20],
)
def test_a_cost_that_cannot_be_is_named(costs, cause):
    with invalid(saying=cause):
        read(f"Hum: Hums ({costs})")


def test_the_example_and_the_starter_table_survive_being_pasted():
    assert read(TraumaListing.how_to_write).as_text() == TraumaListing.how_to_write
    starters = list(Library(GAME.first_library).of(TraumaListing).values())
    table = RandomTable.weighted((each.as_text(), each.weight) for each in starters)
    assert [read(row.text) for row in read_table(table.as_text()).rows] == starters


words = made_of(["Hum", " ", ": ", ":", " · ", "(", ")", ".", "“", "-1 charm", "9 XP"], 6)


@seeded
@given(words.filter(str.strip), words.filter(str.strip), st.integers(0, 2), st.integers(0, 2000))
def test_any_trauma_reads_back_from_its_own_text(name, quirk, lost, price):
    losses = {"wisdom": lost} if lost else {}
    trauma = TraumaListing(name=name, quirk=quirk, losses=losses, price=price)
    assert read(trauma.as_text()) == trauma


@pytest.mark.parametrize("run", ["9", "-9", "9,999", " (", " (9 XP", "a-", "a", " · a", "“", ": "])
def test_an_enormous_row_is_refused_for_its_length(run):
    with invalid(saying="at most 500 characters"):
        read(run * (LONGEST // len(run)))


@pytest.mark.parametrize(("face", "quirk"), [(1, "Hums"), (3, "Hums"), (4, "Counts")])
def test_each_trauma_has_as_many_faces_as_its_weight(face, quirk):
    hero = Agent()
    hero.library = Library()
    hero.stock("trauma", name="Hum", quirk="Hums", weight=3)
    hero.stock("trauma", name="Count", quirk="Counts")
    hero.dice.will_show(face)
    hero.gm("draw_trauma")
    assert [each["text"] for each in hero.view["quirks"]] == [quirk]


@pytest.mark.parametrize("weight", [0, 1001])
def test_a_weight_is_a_number_of_faces(weight):
    with invalid("weight"):
        Agent().stock("trauma", name="Hum", quirk="Hums", weight=weight)


def test_traumas_are_the_games_one_table():
    assert GAME.tables == {"trauma": TraumaListing}


def test_a_trauma_keeps_its_name_through_a_correction_of_the_sheet():
    hero = Agent()
    told = hero.gm("draw_trauma", trauma="The passenger")
    assert told.owner.text == (
        "Ada suffers a trauma, “The passenger”, losing 2 wisdom: Consults someone who is not there."
    )
    hero.gm("edit", quirks=[*hero.form("edit")["quirks"], {"text": "Hums"}])
    assert [quirk["name"] for quirk in hero.view["quirks"]] == ["The passenger", None]


def test_a_name_that_only_repeats_the_quirk_is_left_out():
    hero = Agent()
    hero.stock("trauma", name="Hums in the…", quirk="Hums in the dark")
    told = hero.gm("draw_trauma", trauma="Hums in the…")
    assert told.owner.text == "Ada suffers a trauma: Hums in the dark."
