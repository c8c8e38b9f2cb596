"""Using things up and passing them on, in every game."""

import pytest

from tests.characters.forms import fill_in
from tests.characters.seen import everything_shown


@pytest.fixture
def giver(each_game, player):
    character = each_game.character(player)
    player.act(character, "add_item", name="Flare", quantity=3)
    return character


@pytest.fixture
def taker(each_game, other):
    return each_game.character(other, "Pike")


def carried(gm, *characters):
    return [[(i["name"], i["quantity"]) for i in gm.sheet(each)["gear"]] for each in characters]


def test_an_item_is_used_up_one_at_a_time(gm, player, giver):
    for left in (2, 1, 0):
        assert player.act(giver, "use_item", item="Flare")["entry"]["result"] == {"left": left}
        assert carried(gm, giver) == [[("Flare", left)] if left else []]


def test_a_plain_item_can_be_used_up_from_the_sheet_but_not_equipped(player, giver):
    page = player.browser.get(f"/characters/{giver['id']}/").text
    assert ("actions/use_item/" in page, "actions/equip/" in page) == (True, False)


def test_what_was_equipped_can_still_be_stowed(player, giver):
    player.act(giver, "equip", item="Flare")
    assert ">Stow<" in player.browser.get(f"/characters/{giver['id']}/").text


@pytest.mark.parametrize(
    ("quantity", "after"),
    [("", [[], [("Flare", 3)]]), ("2", [[("Flare", 1)], [("Flare", 2)]])],
)
def test_some_or_all_are_passed(gm, player, giver, taker, quantity, after):
    [flare] = player.sheet(giver)["gear"]
    address = f"/characters/{giver['id']}/actions/pass_item/?item={flare['id']}"
    fill_in(player, address, {"to": taker["id"], "quantity": quantity})
    assert carried(gm, giver, taker) == after


def test_each_player_is_told_their_own_end_of_it(each_game, player, other, giver, taker):
    player.act(giver, "pass_item", item="Flare", to="Pike", quantity=1)
    told = [each_game.log(reader)[-1] for reader in (player, other)]
    assert [(entry["action"], entry["text"]) for entry in told] == [
        ("pass_item", "Reyes passes Flare to Pike."),
        ("give", "Pike gets Flare from Reyes."),
    ]


def test_nobody_passes_more_than_they_have_or_to_themselves(player, giver, taker):
    assert player.cannot(giver, "pass_item", item="Flare", to="Pike", quantity=4).code == "too_few"
    assert player.cannot(giver, "pass_item", item="Flare", to=giver["id"]).attr == "to"


@pytest.mark.parametrize("undone", [-2, -1], ids=["the giver's entry", "the taker's"])
def test_undo_puts_both_sheets_back(each_game, gm, player, giver, taker, undone):
    before = [gm.sheet(each)["gear"] for each in (giver, taker)]
    player.act(giver, "pass_item", item="Flare", to="Pike")
    gm.post(f"entries/{each_game.log()[undone]['id']}/undo/")
    assert [gm.sheet(each)["gear"] for each in (giver, taker)] == before


def test_undo_takes_back_what_the_taker_did_with_it(gm, player, other, giver, taker):
    passed = player.act(giver, "pass_item", item="Flare", to="Pike")["entry"]
    used = other.act(taker, "use_item", item="Flare")["entry"]
    assert gm.refused("POST", f"entries/{passed['id']}/undo/").code == "has_dependants"
    gm.post(f"entries/{passed['id']}/undo/", also=[used["id"]])
    assert carried(gm, giver, taker) == [[("Flare", 3)], []]


def test_only_the_gm_takes_from_the_dead(gm, player, giver, taker):
    gm.act(giver, "kill")
    assert player.cannot(giver, "pass_item", item="Flare", to="Pike").code == "not_active"
    pages = [each.browser.get(f"/characters/{giver['id']}/").text for each in (player, gm)]
    assert ["actions/pass_item/" in page for page in pages] == [False, True]
    taken = gm.act(giver, "pass_item", item="Flare", to="Pike")["entry"]
    assert taken["text"] == "Pike takes Flare ×3 from Reyes."
    assert carried(gm, giver, taker) == [[], [("Flare", 3)]]


def test_the_same_item_from_two_copies_of_an_npc_makes_two(each_game, gm, taker):
    guard = each_game.character(name="Guard", kind="npc")
    gm.act(guard, "add_item", name="Key")
    gm.act(guard, "copy")
    cast = gm.get(f"{each_game.path}characters/")["results"]
    for npc in (each for each in cast if each["kind"] == "npc"):
        gm.act(npc, "pass_item", item="Key", to="Pike")
    assert carried(gm, taker) == [[("Key", 1), ("Key", 1)]]


def test_a_hidden_taker_looks_absent(each_game, gm, player, giver):
    lurker = each_game.character(name="Lurker", kind="npc")

    def answers():
        form = player.browser.get(f"/characters/{giver['id']}/actions/pass_item/").text
        tries = (lurker["id"], "Lurker", "Lurke")
        return form, [player.cannot(giver, "pass_item", item="Flare", to=to) for to in tries]

    hidden = answers()
    gm.call("DELETE", f"characters/{lurker['id']}/")
    assert hidden == answers()


def test_a_hidden_giver_or_taker_is_never_named(each_game, gm, player, giver):
    lurker = each_game.character(name="CANARY", kind="npc")
    there = gm.act(giver, "pass_item", item="Flare", to=lurker["id"])["entry"]
    gm.act(lurker, "pass_item", item="Flare", to=giver["id"])
    assert [entry["text"] for entry in each_game.log(player)[-2:]] == [
        "Reyes parts with Flare ×3.",
        "Reyes now carries Flare ×3.",
    ]
    later = [entry["id"] for entry in each_game.log()[-2:]]
    gm.post(f"entries/{there['id']}/undo/", also=later)
    seen = everything_shown(player, each_game, giver)
    assert ("CANARY" in seen, lurker["id"] in seen, later[0] in seen) == (False, False, False)
