"""Undoing harm, deaths, effects, gear, edits and called rolls."""

from itertools import permutations

import pytest

from tests.sessions.play import did, hp, last, npc, undo

HANDGUN = {"skill": "firearms", "damage_dc": 13, "wounds": 2}


@pytest.mark.parametrize(
    ("action", "body", "status"),
    [
        ("damage", {"amount": 3}, "active"),
        ("sanity_damage", {"amount": 5}, "active"),
        ("damage", {"amount": 16}, "dead"),
        ("kill", {}, "dead"),
        ("edit", {"stats": {"strength": 7}, "sanity": 2}, "active"),
        ("call_roll", {"skill": "throwing"}, "active"),
    ],
)
def test_the_sheet_is_as_it_was(either, gm, player, action, body, status):
    hero = either.character(player)
    either.start()
    before = gm.sheet(hero)
    done = gm.act(hero, action, **body)
    assert (done["character"]["status"], gm.sheet(hero) != before) == (status, True)
    undo(gm, done["entry"])
    assert gm.sheet(hero) == before


def test_a_wound_that_has_healed_takes_the_healing_with_it(gm, hero):
    gm.act(hero, "damage", amount=4)
    wound = did(gm, hero, "damage", amount=5)
    gm.act(hero, "heal", hp=2)
    undo(gm, wound, taking=["heal"])
    assert hp(gm, hero) == 8


def test_harm_to_the_mind_does_not_depend_on_harm_to_the_body(gm, hero):
    wound = did(gm, hero, "damage", amount=5)
    gm.act(hero, "sanity_damage", amount=3)
    undo(gm, wound)
    assert (hp(gm, hero), gm.sheet(hero)["sanity"]["current"]) == (12, 9)


def test_the_dead_come_back_with_what_they_owed_and_suffered(gm, hero):
    gm.act(hero, "damage", amount=12)
    gm.act(hero, "condition", name="bleeding", damage=1)
    undo(gm, did(gm, hero, "kill"))
    sheet = gm.sheet(hero)
    assert (sheet["status"], sheet["due"]) == ("active", ["stay_conscious"])
    assert sheet["conditions"] == ["bleeding"]


def test_a_lost_investigator_comes_back(gm, investigator):
    horror = gm.act(investigator, "horror", saves=1, loss=100, dice=[20])
    assert horror["character"]["status"] == "lost"
    undo(gm, horror["entry"])
    sheet = gm.sheet(investigator)
    assert (sheet["status"], sheet["sanity"]["current"]) == ("active", 100)


@pytest.mark.parametrize("by_way_of", ["attack", "damage"])
def test_a_killing_attack_is_undone_whole_from_either_entry(lite, gm, investigator, by_way_of):
    cultist = npc(lite, "Cultist")
    gm.act(cultist, "attack", target=investigator["id"], weapon=HANDGUN, dice=[1, 12, 20])
    assert gm.sheet(investigator)["status"] == "dead"
    undo(gm, last(lite, by_way_of))
    assert gm.sheet(investigator)["status"] == "active"
    assert (last(lite, "attack")["undone"], last(lite, "damage")["undone"]) == (True, True)


@pytest.fixture
def confirmed(game, gm, hero):
    """A guard's hit on Reyes, for 5 lethal damage."""
    guard, weapon = npc(game, "Guard"), {"skill": "pistols", "damage": 5, "lethal": True}
    attack = did(gm, guard, "attack", target=hero["id"], weapon=weapon, dice=[12])
    gm.act(guard, "confirm_hit", hit=attack["result"]["hit"])
    assert hp(gm, hero) == 7
    return guard


def test_a_confirmed_hit_waits_again(game, gm, hero, confirmed):
    undo(gm, last(game, "confirm_hit"))
    assert (hp(gm, hero), gm.sheet(hero)["sanity"]["current"]) == (12, 12)
    assert [hit["amount"] for hit in gm.sheet(confirmed)["hits"]] == [5]


def test_an_attack_takes_its_confirmed_damage_with_it(game, gm, hero, confirmed):
    undo(gm, last(game, "attack"), taking=["confirm_hit", "damage"])
    assert (hp(gm, hero), gm.sheet(confirmed)["hits"]) == (12, [])


@pytest.mark.parametrize("order", list(permutations(["Rope", "Lamp", "Brave"])), ids="-".join)
def test_effects_and_gear_go_in_any_order(gm, hero, order):
    entries = {
        "Rope": did(gm, hero, "add_item", name="Rope"),
        "Brave": did(gm, hero, "add_effect", name="Brave", stats={"charm": 1}),
        "Lamp": did(gm, hero, "add_item", name="Lamp"),
    }
    gm.act(hero, "add_effect", name="Quick", stats={"agility": 1})
    for name in order:
        undo(gm, entries.pop(name))
        sheet = gm.sheet(hero)
        assert {each["name"] for each in sheet["gear"] + sheet["effects"]} == {"Quick", *entries}


def test_an_item_takes_what_was_done_to_it(either, gm):
    hero = either.character()
    added = did(gm, hero, "add_item", name="Rope")
    gm.act(hero, "equip", item=added["result"]["item"])
    gm.act(hero, "count_item", item=added["result"]["item"], quantity=0)
    undo(gm, added, taking=["equip", "count_item"])
    assert gm.sheet(hero)["gear"] == []


def test_hp_is_cut_to_the_maximum_that_is_left(gm, hero):
    armour = did(gm, hero, "add_effect", name="Armour", stats={"toughness": 4})
    gm.act(hero, "edit", hp=15)
    undo(gm, armour)
    assert (hp(gm, hero), gm.sheet(hero)["hp"]["max"]) == (12, 12)


def test_an_edit_takes_the_wounds_that_only_it_made_survivable(gm, investigator):
    edit = did(gm, investigator, "edit", stats={"constitution": 18})
    gm.act(investigator, "damage", amount=12)
    gm.act(investigator, "add_item", name="Rope")
    undo(gm, edit, taking=["damage"])
    sheet = gm.sheet(investigator)
    assert (sheet["wounds"], len(sheet["gear"])) == ({"current": 0, "max": 10}, 1)


@pytest.mark.parametrize("undone", ["answer", "call_roll"])
def test_a_called_roll_and_its_answer(either, gm, player, undone):
    hero = either.character(player)
    call = did(gm, hero, "call_roll", skill="throwing", sanity=2)["result"]["call"]
    # A 10 fails in both games: 10 + 1 is short of 12, and 10 is not below 10.
    answered = player.act(hero, "answer", call=call, dice=[10])["character"]
    assert answered["sanity"]["current"] == hero["sanity"]["max"] - 2
    undo(gm, last(either, undone), taking=["answer"] * (undone == "call_roll"))
    sheet = gm.sheet(hero)
    assert sheet["sanity"] == hero["sanity"]
    assert [each["id"] for each in sheet["calls"]] == [call] * (undone == "answer")


def test_toughness_lost_at_zero_hp_goes_with_the_wound_that_reached_zero(gm, hero):
    wound = did(gm, hero, "damage", amount=12)
    gm.act(hero, "damage", amount=2)
    undo(gm, wound, taking=["damage"])
    assert (hp(gm, hero), gm.sheet(hero)["losses"]) == (12, [])


def test_a_wound_can_be_undone_without_the_encounter_that_paused_its_healing(game, gm, hero):
    wound = did(gm, hero, "damage", amount=5)
    game.advance(20)
    gm.post(f"{game.path}encounters/")
    undo(gm, wound)
    assert (hp(gm, hero), gm.sheet(hero)["in_encounter"]) == (12, True)


def test_a_character_goes_back_to_its_player(lite, gm, player, other):
    hero = lite.character(player)
    undo(gm, did(gm, hero, "hand_over", player=other.name))
    gm.act(hero, "sanity_damage", amount=100)
    undo(gm, did(gm, hero, "make_npc"))
    assert (player.sheet(hero)["sanity"]["current"], player.sheet(hero)["player"]) == (0, "ana")
    assert "sanity" not in other.sheet(hero)


def test_a_revealed_blind_roll_is_undone_with_its_xp(game, gm, hero):
    game.start()
    roll = did(gm, hero, "roll", skill="pistols", dice=[12], secrecy="blind")
    [waiting] = gm.get(f"{game.path}blind-rolls/")["results"]
    gm.post(f"blind-rolls/{waiting['id']}/reveal/")
    assert gm.sheet(hero)["skills"]["pistols"]["xp"] == 5
    undo(gm, roll)
    assert gm.sheet(hero)["skills"]["pistols"]["xp"] == 0
