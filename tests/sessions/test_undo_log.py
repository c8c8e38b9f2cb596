"""Who may undo, and what an undo leaves in the log."""

from tests.sessions.play import did, hp, last, npc, texts, undo, undo_path


def test_the_entry_stays_and_is_marked(game, gm, player, hero):
    wound = did(player, hero, "damage", amount=3)
    undo(gm, wound)
    struck, undoing = game.log(player)[-2:]
    assert struck == wound | {"undone": True}
    assert (undoing["undoes"], undoing["text"]) == (wound["id"], f"Undone: {wound['text']}")
    assert last(game, "damage")["undoable"] is False


def test_an_undo_has_the_audience_of_its_entry(game, gm, player, other, hero):
    undo(gm, did(player, hero, "add_item", name="Diary"))
    assert game.log(player)[-1]["text"] == "Undone: Reyes now carries Diary."
    assert "Diary" not in str(game.log(other))


def test_undoing_a_secret_shows_a_player_nothing(game, gm, player, hero):
    before = game.log(player), player.sheet(hero)
    undo(gm, did(gm, hero, "add_effect", name="Infection", secret={"note": "Spores", "all": -1}))
    undo(gm, did(gm, hero, "roll", skill="sneak", dice=[12], secrecy="secret"))
    undo(gm, did(gm, npc(game, "Lurker"), "damage", amount=2))
    assert (game.log(player), player.sheet(hero)) == before


def test_a_player_hears_only_the_words_they_had_already_heard(game, gm, player, hero):
    guard, weapon = npc(game, "Guard", hidden=False), {"skill": "pistols", "damage": 5}
    undo(gm, did(gm, guard, "attack", target=hero["id"], weapon=weapon, dice=[12]))
    assert texts(game, player)[-2:] == [["Guard hits Reyes."], ["Undone: Guard hits Reyes."]]
    assert game.log(player)[-1]["result"] == {}


def test_only_a_gm_may_undo_or_ask_what_it_would_take(game, gm, player, outsider, hero):
    own, unseen = (did(gm, each, "damage", amount=3) for each in (hero, npc(game, "Lurker")))
    for method in ("GET", "POST"):
        assert player.refused(method, undo_path(own)).status == 403
        assert player.refused(method, undo_path(unseen)).status == 404
        assert outsider.refused(method, undo_path(own)).status == 404
    assert hp(gm, hero) == 9


def test_nothing_is_undone_twice_and_an_undo_stands(gm, hero):
    wound = did(gm, hero, "damage", amount=3)
    undoing = undo(gm, wound)["entry"]
    assert gm.refused("POST", undo_path(wound)).code == "already_undone"
    assert gm.refused("POST", undo_path(undoing)).code == "not_undoable"
    assert gm.refused("POST", undo_path(wound), {"also": 3}).status == 400


def test_what_changed_nothing_cannot_be_undone(game, gm, hero):
    dice = gm.post(f"{game.path}dice/", expression="1d6")["entry"]
    for entry in (dice, last(game, "create")):
        assert gm.refused("POST", undo_path(entry)).code == "not_undoable"


def test_a_deleted_npcs_entry_is_simply_struck(either, gm):
    rat = npc(either, "Rat")
    wound = did(gm, rat, "damage", amount=1)
    gm.call("DELETE", f"characters/{rat['id']}/")
    undo(gm, wound)
    assert last(either, "damage")["undone"] is True


def test_the_page_lists_dependants_and_undoes_them_once_agreed(gm, hero):
    wound = did(gm, hero, "damage", amount=5)
    healing = did(gm, hero, "heal", hp=2)
    page = gm.browser.get(f"/{undo_path(wound)}")
    assert [each["id"] for each in page.context["dependants"]] == [healing["id"]]
    gm.browser.post(f"/{undo_path(wound)}", {"also": [healing["id"]]})
    assert hp(gm, hero) == 12
