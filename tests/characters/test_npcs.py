import pytest

from tests.characters.forms import fill_in
from tests.characters.seen import everything_shown


def cast(caller, game):
    return caller.get(f"{game.path}characters/")["results"]


def names(characters):
    return [each["name"] for each in characters]


def test_the_short_form_makes_six_hidden_guards(each_game, gm, player):
    typed = {"name": "Guard", "count": "6", "stats.strength": "11", "description": "Bored."}
    fill_in(gm, f"/{each_game.path}characters/new-npc/", typed)
    guards = cast(gm, each_game)
    assert names(guards) == [f"Guard {number}" for number in range(1, 7)]
    last = gm.sheet(guards[-1])
    assert (last["stats"]["strength"]["value"], last["description"]) == (11, "Bored.")
    assert "Guard" not in everything_shown(player, each_game, *guards[:1])


def test_the_short_form_makes_a_mindless_creature_with_set_hp(game, gm):
    typed = {"name": "Statue", "max_hp": "40", "mindless": "true"}
    fill_in(gm, f"/{game.path}characters/new-npc/", typed)
    [statue] = cast(gm, game)
    assert gm.cannot(statue, "sanity_damage", amount=1).code == "mindless"
    dropped = gm.act(statue, "damage", amount=40)["character"]
    assert (dropped["hp"]["max"], dropped["conditions"], dropped["due"]) == (
        40,
        ["unconscious"],
        [],
    )


@pytest.mark.parametrize(
    "body", [{"count": 2}, {"kind": "npc", "count": 51}, {"kind": "npc", "player": "ana"}]
)
def test_only_npcs_come_in_numbers_and_none_has_a_player(game, gm, body):
    assert gm.refused("POST", f"{game.path}characters/", {"name": "X", **body}).status == 400
    assert cast(gm, game) == []


def test_copies_are_numbered_whole_and_hidden(each_game, gm, player):
    npc = each_game.character(name="Guard", kind="npc", description="Bored.")
    gm.patch(f"characters/{npc['id']}/", gm_notes="Bribable")
    gm.act(npc, "give", listing="fists")
    gm.act(npc, "reveal")
    gm.act(npc, "kill")
    assert player.cannot(npc, "copy").status == 403
    copies = gm.act(npc, "copy", count=2)["results"]
    copies += gm.act(copies[0], "copy")["results"]
    assert names(copies) == ["Guard 2", "Guard 3", "Guard 4"]
    copy = gm.sheet(copies[-1])
    assert (copy["status"], copy["look"], names(copy["gear"])) == ("active", "unhurt", ["Fists"])
    assert (copy["description"], copy["gm_notes"]) == ("Bored.", "Bribable")
    assert names(cast(player, each_game)) == ["Guard"]
    assert gm.cannot(each_game.character(), "copy").code == "not_an_npc"


def test_revealing_shows_no_numbers_and_hiding_takes_it_back(each_game, gm, player):
    npc = each_game.character(name="Porter", kind="npc", description="Too tall.")
    path = f"characters/{npc['id']}/"
    gm.patch(path, biography="CANARY", notes="CANARY", gm_notes="CANARY")
    gm.act(npc, "add_item", name="CANARY")
    gm.act(npc, "reveal")
    assert player.sheet(npc) == {
        "id": npc["id"],
        "campaign": each_game.id,
        "name": "Porter",
        "kind": "npc",
        "status": "active",
        "player": None,
        "portrait": None,
        "look": "unhurt",
        "description": "Too tall.",
    }
    assert "Too tall." in player.browser.get(f"/{path}").text
    assert "CANARY" not in everything_shown(player, each_game, npc)
    assert player.refused("GET", f"{path}working/").status == 403
    log = each_game.log(player)
    gm.act(npc, "reveal", on=False)
    assert player.refused("GET", path).status == 404
    gm.act(npc, "reveal", on=False)
    gm.act(npc, "damage", amount=1)
    since = [entry["text"] for entry in each_game.log(player)[len(log) :]]
    assert (cast(player, each_game), since) == ([], ["Porter slips out of sight."])


def test_an_npc_is_deleted_unless_it_is_fighting(each_game, gm, player):
    npc = each_game.character(kind="npc")
    path = f"characters/{npc['id']}/"
    gm.act(npc, "reveal")
    assert player.refused("DELETE", path).status == 403
    encounter = gm.post(f"{each_game.path}encounters/", characters=[npc["id"]])
    assert gm.refused("DELETE", path).code == "in_encounter"
    gm.post(f"encounters/{encounter['id']}/end/")
    gm.call("DELETE", path)
    assert cast(gm, each_game) == []
    assert gm.browser.get(f"/{each_game.path}").status_code == 200


def test_the_short_form_arms_each_of_them_from_the_library(each_game, gm):
    typed = {"name": "Guard", "count": "2", "weapon": "fists"}
    fill_in(gm, f"/{each_game.path}characters/new-npc/", typed)
    assert [names(gm.sheet(each)["gear"]) for each in cast(gm, each_game)] == [["Fists"]] * 2


def test_a_new_characters_weapon_is_a_weapon_and_the_gms_to_give(lite, gm, player):
    path = f"{lite.path}characters/"
    assert gm.refused("POST", path, {"name": "X", "weapon": "Torch"}).attr == "weapon"
    real, unreal = (
        player.refused("POST", path, {"name": "X", "weapon": each}) for each in ("Axe", "Axf")
    )
    assert (real.status, real) == (403, unreal)
