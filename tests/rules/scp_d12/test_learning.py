"""Inventing and tagging skills once play has begun."""

import pytest

from tests.rules.harness import forbidden, invalid, refused
from tests.rules.scp_d12.agent import Agent

DOWSING = {"name": "Dowsing", "formula": ["intuition", "intuition", "wisdom"]}
STEADY = ["agility", "willpower", "wisdom"]


def test_a_proposal_is_no_skill_until_a_gm_approves_it_at_rank_1():
    hero = Agent()
    proposal = hero.do("propose_skill", **DOWSING)["proposal"]
    with invalid("skill"):
        hero.do("roll", skill="Dowsing")
    with forbidden():
        hero.do("approve_skill", proposal=proposal)
    hero.gm("approve_skill", proposal=proposal)
    skill = hero.skill("dowsing")
    assert (skill["rank"], [*skill["formula"]], hero.view["proposals"]) == (
        1,
        DOWSING["formula"],
        [],
    )


def test_the_gm_may_amend_the_name_and_the_formula():
    hero = Agent()
    hero.do("propose_skill", **DOWSING)
    hero.gm("approve_skill", proposal="Dowsing", name="Divining", formula=STEADY)
    assert [*hero.skill("divining")["formula"]] == STEADY
    assert "dowsing" not in hero.view["skills"]


def test_a_dropped_proposal_leaves_nothing():
    hero = Agent()
    hero.do("propose_skill", **DOWSING)
    hero.do("drop_proposal", proposal="Dowsing")
    assert hero.view == Agent().view


@pytest.mark.parametrize(
    ("name", "formula"),
    [
        ("Knowledge (Botany)", "knowledge wisdom willpower"),
        ("Knowledge (Maths)", "knowledge knowledge wisdom"),
        ("Knowledge (History)", "wisdom wisdom knowledge"),
        ("Knowledge (Engineering)", "knowledge wisdom perception"),
        ("Pilot (Helicopter)", "agility perception knowledge"),
    ],
)
def test_a_family_has_a_starting_point(name, formula):
    hero = Agent()
    key = hero.gm("propose_skill", name=name)["skill"]
    assert " ".join(hero.skill(key)["formula"]) == formula


@pytest.mark.parametrize("name", ["Craft (Pottery)", "Martial arts (Judo)", "Reality bending"])
def test_some_formulas_are_left_to_the_gm(name):
    hero = Agent()
    hero.do("propose_skill", name=name)
    with invalid("formula"):
        hero.gm("approve_skill", proposal=name)
    key = hero.gm("approve_skill", proposal=name, formula=STEADY)["skill"]
    assert [*hero.skill(key)["formula"]] == STEADY


def test_reality_bending_includes_willpower():
    with invalid("formula", saying="willpower"):
        Agent().gm("propose_skill", **DOWSING | {"name": "Reality bending"})


@pytest.mark.parametrize("name", ["Pistols", "Charm", "DOWSING"])
def test_a_proposal_needs_a_name_of_its_own(name):
    with refused("name_taken"):
        Agent(invented=[DOWSING]).do("propose_skill", name=name, formula=STEADY)


def test_a_free_tag_opens_2d6_to_a_skill():
    hero = Agent()
    hero.do("tag", skill="sneak", group="social")
    assert (hero.skill("sneak")["tag"], hero.view["free_tags"]) == ("social", 2)
    assert hero.do("roll", skill="sneak", dice=[3, 4])["total"] == 8


@pytest.mark.parametrize(
    ("skill", "group"),
    [("rifles", "physical"), ("pistols", "psychological"), ("rifles", "mental")],
    ids=["group taken", "skill tagged", "no stat of the group"],
)
def test_an_illegal_tag_is_refused(skill, group):
    with refused("illegal_tag"):
        Agent(tags={"physical": "pistols"}).do("tag", skill=skill, group=group)


def test_a_fourth_tag_waits_for_the_house_rule():
    hero = Agent(tags={"physical": "pistols", "mental": "traps", "social": "lying"})
    with refused("too_many_tags"):
        hero.do("tag", skill="rifles", group="psychological")
    hero.change_house(tags=4)
    hero.do("tag", skill="rifles", group="psychological")
    assert hero.skill("rifles")["tag"] == "psychological"
