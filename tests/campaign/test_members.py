from tests.support.api import Game


def test_a_removed_player_is_shut_out_and_their_character_stays(game, gm, outsider):
    code = game.seat(outsider)
    character = game.character(outsider)
    gm.call("DELETE", f"members/{game.member_id(outsider)}/")
    assert outsider.refused("GET", f"characters/{character['id']}/").status == 404
    assert outsider.refused("POST", f"invites/{code}/accept/").status == 404
    assert (gm.sheet(character)["status"], gm.sheet(character)["player"]) == ("active", None)


def test_a_player_may_leave_but_remove_nobody_else(game, player, other):
    assert player.refused("DELETE", f"members/{game.member_id(other)}/").status == 403
    player.call("DELETE", f"members/{game.member_id(player)}/")
    assert player.get("campaigns/")["results"] == []


def test_a_campaign_always_keeps_a_gm(game, gm, player):
    me = f"members/{game.member_id(gm)}/"
    assert gm.refused("DELETE", me).code == "last_gm"
    assert gm.refused("PATCH", me, {"role": "player"}).code == "last_gm"
    gm.patch(f"members/{game.member_id(player)}/", role="gm")
    gm.post(f"{game.path}invites/", role="gm")
    assert gm.patch(me, role="player")["role"] == "player"
    assert player.get(f"{game.path}invites/")["results"] == []


def test_a_role_belongs_to_one_campaign(game, gm, player):
    own = Game(player, gm)
    roles = {each["id"]: each["role"] for each in player.get("campaigns/")["results"]}
    assert roles == {game.id: "player", own.id: "gm"}
    assert gm.refused("POST", f"{own.path}invites/").status == 403


def test_deleting_a_campaign_takes_its_name(game, gm, hero):
    game.start()
    game.end(free_xp=1)
    assert gm.refused("POST", f"{game.path}delete/", {"name": "Site 20"}).status == 400
    gm.post(f"{game.path}delete/", name="site 19")
    assert gm.refused("GET", f"characters/{hero['id']}/").status == 404
