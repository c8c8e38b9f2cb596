import pytest

from tests.rules.harness import invalid, refused
from tests.rules.scp_d12.agent import Agent, draft

THREE_TAGS = {"physical": "pistols", "mental": "traps", "social": "lying"}
FOUR_TAGS = THREE_TAGS | {"psychological": "rifles"}
DOWSING = {"name": "Dowsing", "formula": ["intuition", "intuition", "wisdom"]}


@pytest.mark.parametrize(
    ("choices", "cost"),
    [
        ({}, 0),
        ({"stats": {"agility": 6}}, 24 + 48),
        ({"stats": {"charm": 2}}, -12 - 6),
        ({"stats": {"agility": 5}, "skills": {"pistols": 5}}, 24 + 2 + 4 + 8 + 16),
        ({"knowledge": [{"field": "Law", "rank": 3}]}, 2 + 4),
        ({"invented": [DOWSING | {"rank": 2}]}, 2),
        (
            {"stats": {"agility": 5, "charm": 3}, "house": {"stat_prices": "powers_of_three"}},
            81 - 27,
        ),
    ],
)
def test_a_draft_pays_undiscounted_prices_and_lowered_stats_refund(choices, cost):
    assert draft(**choices).view["creation_xp_left"] == 250 - cost


def test_a_draft_may_spend_the_campaigns_creation_xp_and_no_more():
    assert draft(stats={"charm": 5}, house={"creation_xp": 24}).view["creation_xp_left"] == 0
    with refused("not_enough_xp"):
        draft(stats={"charm": 5}, house={"creation_xp": 23})


def test_a_draft_lowers_no_stat_below_two():
    with refused(saying="below 2"):
        draft(stats={"charm": 1})


def test_a_gm_enters_any_ranks_within_the_caps():
    hero = Agent(stats={"charm": 1, "agility": 8}, skills={"sneak": 10})
    assert (hero.stat("charm")["natural"], hero.stat("agility")["natural"]) == (1, 8)
    assert hero.skill("sneak")["rank"] == 10


@pytest.mark.parametrize("choices", [{"stats": {"charm": 9}}, {"skills": {"sneak": 11}}])
def test_not_even_a_gm_passes_a_player_characters_caps(choices):
    with refused("cap_reached"):
        Agent(**choices)


def test_an_npc_goes_up_to_twelve():
    monster = Agent(kind="npc", stats={"strength": 12}, skills={"sneak": 12})
    assert (monster.stat("strength")["value"], monster.skill("sneak")["value"]) == (12, 12)
    with invalid("stats.strength"):
        Agent(kind="npc", stats={"strength": 13})


def test_a_new_character_has_full_hp_and_sanity():
    hero = Agent(stats={"toughness": 6, "willpower": 5, "composure": 3})
    assert (hero.hp, hero.sanity) == ((17, 17), (13, 13))


def test_approval_starts_play_and_drops_what_is_left_over():
    hero = draft(skills={"sneak": 5})
    with refused("not_active"):
        hero.do("roll", skill="sneak", dice=[9])
    hero.gm("approve")
    assert (hero.status, hero.pools, hero.view["free_xp"]) == ("active", {}, 0)
    assert hero.view["creation_xp_left"] is None
    assert hero.skill("sneak")["price"] == 32 - 12


def test_revising_replaces_a_drafts_choices_under_the_same_budget():
    hero = draft(stats={"agility": 6})
    hero.do("revise", stats={"toughness": 5})
    assert (hero.stat("agility")["natural"], hero.hp) == (4, (14, 14))
    with refused("not_enough_xp"):
        hero.do("revise", stats={"toughness": 8})


def test_an_approved_character_cannot_be_revised():
    with refused():
        Agent().do("revise", stats={"agility": 5})


def test_a_draft_is_sent_back_in_private():
    told = draft().gm("send_back", note="Too many guns")
    assert "Too many guns" in told.owner.text
    assert told.table.text == ""


def test_a_skill_can_be_tagged_under_any_group_that_holds_one_of_its_stats():
    for group in ("physical", "psychological", "social"):
        assert draft(tags={group: "sneak"}).skill("sneak")["tag"] == group
    with refused(saying="no mental stat"):
        draft(tags={"mental": "sneak"})


def test_each_tag_is_a_different_skill():
    with refused(saying="different"):
        draft(tags={"physical": "sneak", "social": "sneak"})


def tags_of(hero):
    return {row["tag"]: key for key, row in hero.view["skills"].items() if row["tag"]}


def test_a_fourth_tag_needs_the_house_rule():
    assert tags_of(draft(tags=THREE_TAGS)) == THREE_TAGS
    assert tags_of(draft(tags=FOUR_TAGS, house={"tags": 4})) == FOUR_TAGS
    with refused("too_many_tags"):
        draft(tags=FOUR_TAGS)


def test_going_back_to_three_tags_takes_none_away():
    hero = draft(tags=FOUR_TAGS, house={"tags": 4})
    hero.change_house(tags=3)
    hero.do("revise", tags=FOUR_TAGS)
    assert tags_of(hero) == FOUR_TAGS


def test_a_draft_cannot_keep_a_tag_whose_formula_it_moves_out_of_the_group():
    hero = draft(invented=[DOWSING], tags={"mental": "dowsing"})
    moved = DOWSING | {"formula": ["charm", "charm", "empathy"]}
    with refused("illegal_tag"):
        hero.do("revise", invented=[moved], tags={"mental": "dowsing"})


@pytest.mark.parametrize(
    ("field", "formula"),
    [
        ("Law", "knowledge wisdom willpower"),
        ("Maths", "knowledge knowledge wisdom"),
        ("History", "wisdom wisdom knowledge"),
        ("Engineering", "knowledge wisdom perception"),
    ],
)
def test_a_field_of_knowledge_gets_its_familys_formula(field, formula):
    skill = draft(knowledge=[{"field": field}]).skill(f"knowledge_{field.lower()}")
    assert (skill["rank"], " ".join(skill["formula"])) == (1, formula)


def test_an_invented_skill_earns_xp_through_its_own_formula():
    hero = Agent(invented=[DOWSING | {"rank": 3}])
    hero.do("roll", skill="Dowsing", dice=[12])
    assert hero.pools == {"dowsing": 3, "intuition": 2, "wisdom": 1}


@pytest.mark.parametrize(
    "formula",
    [["charm"] * 3, ["charm", "wisdom"], ["charm", "wisdom"] * 2, ["charm", "charm", "luck"]],
)
def test_a_formula_is_three_slots_with_at_least_two_different_stats(formula):
    with invalid():
        draft(invented=[DOWSING | {"formula": formula}])


@pytest.mark.parametrize("name", ["Big Guns", "charm"])
def test_an_invention_cannot_replace_a_listed_skill_or_a_stat(name):
    with refused("name_taken"):
        draft(invented=[DOWSING | {"name": name}])
