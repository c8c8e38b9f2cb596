"""The forms of SCP d12 offer what can be done, in a GM's words."""

import re

import pytest

from tests.characters.forms import Form, fill_in, open_form


def form_of(caller, character, action):
    return caller.browser.get(f"/characters/{character['id']}/actions/{action}").text


def menu(page, name):
    options = re.search(rf'<select name="{name}".*?</select>', page, re.DOTALL)[0]
    return re.findall(r'<option value="([^"]+)"', options)


def test_all_that_give_offers_can_be_given(gm, hero):
    offered = menu(form_of(gm, hero, "give/"), "listing")
    assert {"knowledge_maths", "service_pistol", "dazed"} <= set(offered)
    assert {"reality_bending", "pilot_a_vehicle"}.isdisjoint(offered)
    for listing in offered:
        gm.act(hero, "give", listing=listing)


def test_the_api_still_says_what_a_skill_lacks(gm, hero):
    assert gm.cannot(hero, "give", listing="Reality bending").attr == "formula"


def test_only_what_is_owed_is_offered(gm, hero):
    gm.act(hero, "sanity_damage", amount=12)
    for action in ("resolve/", "waive/"):
        assert menu(form_of(gm, hero, action), "due") == ["breakdown"]
    assert "Stay conscious" not in form_of(gm, hero, "resolve/?due=breakdown")


def test_only_free_groups_and_untagged_skills_are_offered(player, hero):
    page = form_of(player, hero, "tag/")
    assert menu(page, "group") == ["mental", "social", "psychological"]
    assert {"pistols", "rifles"} & set(menu(page, "skill")) == {"rifles"}


@pytest.mark.parametrize(
    ("skill", "weapon", "tagged"), [("pistols", "Stun gun", True), ("rifles", "Shotgun", False)]
)
def test_two_dice_are_offered_only_for_a_tag_skill(gm, player, hero, skill, weapon, tagged):
    gm.act(hero, "give", listing=weapon)
    call = gm.act(hero, "call_roll", skill=skill)["entry"]["result"]["call"]
    for action in (f"roll/?skill={skill}", "attack/", f"answer/?call={call}"):
        page = form_of(player, hero, action)
        assert ("Second d6" in page, "2d6" in page) == (tagged, tagged), action


def test_each_condition_asks_only_for_its_own_number(gm, hero):
    forms = map(Form, re.findall(r"<form.*?</form>", form_of(gm, hero, "condition/"), re.DOTALL))
    assert {form.values["name"][0]: form.names - {"name"} for form in forms} == {
        "bleeding": {"damage"},
        "poisoned": {"damage"},
        "unconscious": set(),
        "panicked": {"minutes"},
        "hospital": set(),
        "therapy": set(),
    }


def test_a_stat_check_is_called_by_its_first_and_second_stat(gm, hero):
    labels = re.findall(r"<span>(\w+ stat)</span>", form_of(gm, hero, "call_roll/"))
    assert labels == ["First stat", "Second stat"]


@pytest.mark.parametrize(
    ("typed", "sanity", "conditions"),
    [({}, 12, ["unconscious"]), ({"mindless": "true", "drops_at_zero": "false"}, 0, [])],
)
def test_an_npcs_traits_are_ticks_that_start_as_usual(game, gm, typed, sanity, conditions):
    address = f"/{game.path}characters/new-npc/"
    assert open_form(gm, address).values["drops_at_zero"] == ["false", "true"]
    fill_in(gm, address, {"name": "Miner", **typed})
    [miner] = gm.get(f"{game.path}characters/")["results"]
    after = gm.act(miner, "damage", amount=12)["character"]
    assert (after["sanity"]["max"], after["conditions"]) == (sanity, conditions)


@pytest.mark.parametrize(
    ("build", "warning"),
    [
        ({"stats.agility": 7, "stats.charm": 5}, "58 XP is unspent"),
        ({"stats.agility": 7, "stats.charm": 6}, "send it:</strong> You can still tag 3 skills."),
    ],
    ids=["58 left", "10 left"],
)
def test_the_builder_warns_of_much_xp_unspent_and_of_free_tags(game, player, build, warning):
    assert warning in player.browser.post(f"/{game.path}characters/new/?preview", build).text
