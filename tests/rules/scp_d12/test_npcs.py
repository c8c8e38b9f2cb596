import pytest

from tests.rules.harness import invalid, refused
from tests.rules.scp_d12.agent import Agent, npc


def test_only_an_npc_may_have_ranks_up_to_12():
    beast = npc(stats={"strength": 12}, skills={"sneak": 12})
    assert (beast.stat("strength")["value"], beast.skill("sneak")["value"]) == (12, 12)
    with refused("cap_reached"):
        Agent(stats={"strength": 9})


def test_a_set_maximum_hp_ignores_the_stats():
    beast = npc(max_hp=50)
    beast.affect(stats={"toughness": 4})
    assert beast.hp == (50, 50)


def test_the_mindless_have_no_sanity_to_lose():
    beast = npc(mindless=True)
    beast.gm("damage", amount=6, lethal=True)
    assert (beast.sanity, beast.view["due"]) == ((0, 0), [])
    with refused("mindless"):
        beast.gm("sanity_damage", amount=1)


@pytest.mark.parametrize(
    ("traits", "conditions", "due"),
    [({}, ["unconscious"], []), ({"drops_at_zero": False}, [], ["stay_conscious"])],
)
def test_an_npc_drops_at_no_hp_unless_the_gm_says_otherwise(traits, conditions, due):
    beast = npc(**traits)
    beast.gm("damage", amount=12)
    assert (beast.view["conditions"], beast.view["due"]) == (conditions, due)


@pytest.mark.parametrize("trait", [{"max_hp": 50}, {"mindless": True}, {"drops_at_zero": True}])
def test_a_players_character_has_no_npc_traits(trait):
    with invalid(saying="Only an NPC"):
        Agent(**trait)
    with invalid(saying="Only an NPC"):
        Agent().gm("edit", **trait)


def test_only_an_npc_can_be_hidden():
    with refused("not_an_npc"):
        Agent().gm("reveal", on=False)


def test_a_copy_keeps_what_the_npc_is_and_not_what_happened_to_it():
    beast = npc(max_hp=20, stats={"strength": 11}, skills={"sneak": 9}, tags={"social": "sneak"})
    beast.give("Fire axe")
    beast.affect("Hide", permanent=True, stats={"toughness": 1})
    fresh = beast.gm_view
    beast.affect("Rage", minutes=5, stats={"strength": 1})
    beast.gm("roll", skill="sneak", dice=[9])
    beast.gm("trauma", quirk="Howls", losses={"wisdom": 1})
    beast.gm("damage", amount=40)
    twin = beast.copy()
    assert (twin.status, twin.look, twin.gm_view) == ("active", "unhurt", fresh)


def test_a_copy_of_a_hidden_npc_is_hidden():
    beast = npc()
    beast.gm("reveal", on=False)
    assert beast.copy().sheet.hidden
