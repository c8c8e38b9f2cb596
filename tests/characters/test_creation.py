import pytest


def test_a_draft_goes_back_and_forth_until_it_is_approved(game, gm, player):
    draft = player.post(f"{game.path}characters/", name="Reyes", stats={"agility": 5})
    assert (draft["status"], draft["creation_xp_left"]) == ("draft", 226)
    assert player.cannot(draft, "approve").status == 403

    gm.act(draft, "send_back", note="More grit")
    assert player.sheet(draft)["review"] == {"state": "sent_back", "note": "More grit"}
    player.act(draft, "revise", name="Mara Reyes", stats={"toughness": 5})
    sheet = gm.act(draft, "approve")["character"]
    assert (sheet["name"], sheet["status"], sheet["hp"]["current"]) == ("Mara Reyes", "active", 14)
    assert sheet["stats"]["agility"]["natural"] == 4
    assert player.cannot(draft, "revise", stats={"agility": 6}).code == "not_draft"


def test_only_a_gm_may_pass_the_budget(game, gm, player):
    body = {"name": "Titan", "stats": {"strength": 8}}
    refused = player.refused("POST", f"{game.path}characters/", body)
    assert refused.detail == "This character costs 360 XP; you have 250."
    assert gm.post(f"{game.path}characters/", **body)["status"] == "active"


@pytest.mark.parametrize("body", [{"kind": "npc"}, {"player": "ben"}])
def test_a_player_makes_only_their_own_characters(game, player, body):
    assert player.refused("POST", f"{game.path}characters/", {"name": "X", **body}).status == 403


def test_a_gm_gives_characters_only_to_members(game, gm, outsider):
    body = {"name": "X", "player": outsider.name}
    assert gm.refused("POST", f"{game.path}characters/", body).attr == "player"


def test_a_player_may_have_several_characters(game, player, hero):
    second = game.character(player, "Okafor")
    for character in (hero, second):
        player.act(character, "sanity_damage", amount=1)
    assert [entry["character"] for entry in game.log(player)[-2:]] == [hero["id"], second["id"]]
