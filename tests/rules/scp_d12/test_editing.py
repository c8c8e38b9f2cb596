"""The GM's corrections to a sheet, and leaving and returning to play."""

import pytest

from rules.scp_d12 import GAME
from tests.rules.harness import invalid, refused
from tests.rules.scp_d12.agent import Agent, draft, npc, shooter

DOWSING = {"name": "Dowsing", "formula": ["intuition", "intuition", "wisdom"]}


def test_a_whole_sheet_can_be_entered():
    hero = Agent()
    told = hero.gm(
        "edit",
        stats={"agility": 8},
        skills={"pistols": 10},
        xp={"agility": 7},
        lost={"charm": 3},
        hp=5,
        sanity=6,
        free_xp=4,
        invented=[DOWSING | {"rank": 3, "xp": 2}],
        tags={"mental": "Dowsing"},
        quirks=[{"text": "Hums", "price": 9}],
    )
    assert (hero.stat("agility")["natural"], hero.stat("charm")["value"]) == (8, 1)
    assert (hero.skill("pistols")["rank"], hero.skill("dowsing")["rank"]) == (10, 3)
    assert (hero.hp, hero.sanity, hero.view["free_xp"]) == ((5, 12), (6, 12), 4)
    assert (hero.pools, hero.skill("dowsing")["tag"]) == ({"agility": 7, "dowsing": 2}, "mental")
    assert [(quirk["text"], quirk["price"]) for quirk in hero.view["quirks"]] == [("Hums", 9)]
    assert "Agility 8 (was 4)" in told.owner.text
    assert told.table.text == ""


@pytest.mark.parametrize(
    "body",
    [
        {"stats": {"charm": 9}},
        {"skills": {"sneak": 11}},
        {"invented": [DOWSING | {"rank": 11}]},
        {"hp": 13},
        {"sanity": 13},
        {"lost": {"toughness": 4}},
    ],
    ids=str,
)
def test_an_edit_stays_within_the_caps(body):
    with refused("cap_reached"):
        Agent().gm("edit", **body)


def test_an_npcs_caps_and_traits_can_be_edited():
    beast = npc(max_hp=50)
    beast.gm("edit", stats={"toughness": 12}, max_hp=0, mindless=True)
    assert (beast.hp, beast.sanity) == ((28, 28), (0, 0))


def test_a_rank_bought_under_a_higher_cap_survives_an_edit():
    hero = shooter(12, house={"skill_cap": 12})
    hero.change_house(skill_cap=10)
    hero.gm("edit", **hero.form("edit"))
    assert hero.skill("pistols")["rank"] == 12


def test_a_correction_that_wakes_someone_says_so():
    hero = Agent()
    hero.gm("edit", hp=0)
    hero.gm("condition", name="unconscious")
    assert "HP 3 (was 0); conscious yes (was no)." in hero.gm("edit", hp=3).owner.text
    assert hero.view["conditions"] == []


def test_nothing_follows_from_an_edit_to_zero():
    hero = Agent()
    hero.gm("edit", hp=0, sanity=0)
    assert (hero.view["due"], hero.view["conditions"], hero.used) == ([], [], set())


@pytest.mark.parametrize(
    ("willpower", "gauges"), [(2, [(10, 10), (8, 8)]), (6, [(12, 14), (12, 16)])]
)
def test_in_the_form_a_falling_maximum_cuts_and_a_rising_one_does_not_fill(willpower, gauges):
    hero = Agent()
    hero.gm("edit", **hero.form("edit") | {"stats": {"willpower": willpower}})
    assert [hero.hp, hero.sanity] == gauges


def test_the_form_of_someone_blown_apart_can_still_be_saved():
    hero = Agent()
    hero.do("damage", amount=40)
    hero.gm("edit", **hero.form("edit") | {"free_xp": 1})
    assert (hero.status, hero.view["free_xp"]) == ("dead", 1)


def test_any_formula_but_a_combat_skills_can_be_changed():
    hero = Agent(skills={"sneak": 3})
    hero.gm("edit", invented=[DOWSING | {"name": "Sneak"}])
    assert ([*hero.skill("sneak")["formula"]], hero.skill("sneak")["rank"]) == (
        DOWSING["formula"],
        3,
    )
    with refused("fixed_formula"):
        hero.gm("edit", invented=[DOWSING | {"name": "Pistols"}])


def test_a_forgotten_skill_takes_its_xp_tag_and_calls_with_it():
    hero = Agent(invented=[DOWSING | {"rank": 3}], tags={"mental": "dowsing"})
    hero.do("roll", skill="dowsing", dice=[12])
    hero.gm("call_roll", skill="dowsing")
    hero.gm("edit", forget=["dowsing"])
    assert hero.sheet.is_sound()
    assert hero.pools == {"intuition": 2, "wisdom": 1}
    assert (hero.view["free_tags"], hero.view["calls"]) == (3, [])
    with invalid("forget.0"):
        hero.gm("edit", forget=["sneak"])


def test_a_draft_is_revised_from_its_own_build_and_not_edited():
    hero = draft(knowledge=[{"field": "Maths", "rank": 2}], invented=[DOWSING], skills={"sneak": 3})
    before = hero.view
    hero.do("revise", **GAME.build_of(hero.sheet, hero.scene()).model_dump())
    assert hero.view == before
    with refused("not_active"):
        hero.gm("edit", hp=1)


def test_the_retired_cannot_act_and_come_back_as_they_left():
    hero = Agent()
    hero.do("damage", amount=13)
    before = hero.view
    hero.do("retire")
    with refused("not_active"):
        hero.do("roll", skill="sneak", dice=[5])
    hero.gm("bring_back")
    assert (hero.status, hero.view) == ("active", before)


def test_the_dead_come_back_barely_alive():
    hero = Agent()
    hero.do("damage", amount=40)
    hero.gm("bring_back")
    assert (hero.status, hero.hp, hero.stat("toughness")["lost"]) == ("active", (1, 6), 3)
    with refused():
        hero.gm("bring_back")
