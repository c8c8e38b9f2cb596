import json

SUMMARY = {"id", "campaign", "name", "kind", "status", "player", "portrait", "look"}


def texts(entries):
    return [entry["text"] for entry in entries]


def test_others_see_only_how_hurt_a_character_looks(game, player, other, hero):
    player.act(hero, "damage", amount=7)
    seen = other.sheet(hero)
    assert (seen.keys(), seen["look"]) == (SUMMARY, "badly_hurt")
    assert other.get(f"{game.path}characters/")["results"] == [seen]
    assert other.refused("GET", f"characters/{hero['id']}/working/").status == 403
    assert "Pistols" not in other.browser.get(f"/characters/{hero['id']}/").text


def test_rolls_and_damage_are_the_tables_and_the_rest_is_private(game, gm, player, other, hero):
    game.start()
    since = len(game.log(other))
    player.act(hero, "roll", skill="pistols", dice=[12], modifier=2)
    player.act(hero, "damage", amount=3, lethal=True)
    player.act(hero, "sanity_damage", amount=12)
    player.act(hero, "resolve", due="breakdown", dice=[2])
    gm.act(hero, "trauma", quirk="Counts doors", losses={"charm": 1})
    gm.act(hero, "add_effect", name="Stims", stats={"agility": 1})
    gm.act(hero, "adjust_xp", skill="sneak", amount=5, reason="Lurking")
    player.act(hero, "buy", skill="sneak")

    roll, damage = game.log(other)[since:]
    assert (roll["flags"], roll["notes"], damage["notes"]) == (["typed_dice", "modifier"], [], [])
    assert "split" not in roll["result"]
    assert damage["result"] == {"amount": 3, "lethal": True}
    assert texts(game.log(player)) == texts(game.log(gm))


def test_a_gms_modifier_is_not_flagged_and_practice_is(gm, hero):
    assert gm.act(hero, "roll", skill="sneak", modifier=2)["entry"]["flags"] == ["practice"]


def test_secrets_reach_no_player(game, gm, player, hero):
    secret = {"note": "CANARY", "all": -2}
    gm.act(hero, "add_effect", name="Blessing", stats={"charm": 1}, secret=secret)
    hidden = gm.act(hero, "add_effect", name="CANARY worm", secret=secret, minutes=30)
    rolled = player.act(hero, "roll", skill="sneak", dice=[11])
    game.advance(60)
    pages = [
        player.browser.get(f"/{path}").text for path in (f"characters/{hero['id']}/", game.path)
    ]
    seen = json.dumps([rolled, player.sheet(hero), game.log(player), pages])
    assert "CANARY" not in seen
    assert "secret" not in seen
    assert "secretly fails" in json.dumps(game.log(gm))
    effect = hidden["entry"]["result"]["effect"]
    assert player.cannot(hero, "switch_effect", effect=effect, on=False).status == 400


def test_a_hidden_npc_looks_absent(game, gm, player):
    before = game.log(player)
    npc = game.character(name="The Porter", kind="npc")
    entry = gm.act(npc, "roll", skill="sneak")["entry"]
    assert player.get(f"{game.path}characters/")["results"] == []
    assert game.log(player) == before
    absent = player.refused("GET", "characters/00000000000000000000/")
    assert player.refused("GET", f"characters/{npc['id']}/") == absent
    assert player.cannot(npc, "roll", skill="sneak") == absent
    assert player.refused("GET", f"{game.path}log/?after={entry['id']}") == absent


def test_handing_over_moves_the_sheet_and_its_history(game, gm, player, other, hero):
    loss = player.act(hero, "sanity_damage", amount=2)["entry"]["text"]
    assert player.cannot(hero, "hand_over", player="ben").status == 403
    gm.act(hero, "hand_over", player="ben")
    assert loss in texts(game.log(other))
    assert loss not in texts(game.log(player))
    assert (player.sheet(hero).keys(), other.sheet(hero)["sanity"]["current"]) == (SUMMARY, 10)
