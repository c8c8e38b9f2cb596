from tests.sessions.play import did, npc, undo


def wall(game, reader):
    fallen = reader.get(f"{game.path}memorial/")["results"]
    return [(each["name"], each["end"]["session"], each["end"]["text"]) for each in fallen]


def test_the_wall_names_the_dead_latest_first(each_game, gm, player, other):
    game = each_game
    reyes, pike, old = (game.character(player, name) for name in ("Reyes", "Pike", "Old"))
    game.character(player, "Alive")
    gm.act(pike, "kill", cause="The <b>stairs</b>")
    game.start()
    gm.act(reyes, "kill")
    gm.act(old, "retire")
    gm.act(npc(game, "Guard", hidden=False), "kill")
    assert wall(game, other) == [
        ("Reyes", 1, "Reyes dies."),
        ("Pike", None, "Pike dies: The <b>stairs</b>."),
    ]
    assert "The &lt;b&gt;stairs" in other.browser.get(f"/{game.path}memorial/").text


def test_it_tells_only_what_the_table_saw(lite, gm, player, other):
    gm.act(lite.character(player, "Marsh"), "sanity_damage", amount=100)
    assert wall(lite, other) == [("Marsh", None, "Marsh is lost.")]


def test_a_fatal_blow_is_told(game, gm, player, hero):
    gm.act(hero, "damage", amount=16)
    assert wall(game, player) == [("Reyes", None, "Reyes takes 16 damage. Reyes dies.")]


def test_the_living_come_off_the_wall(game, gm, player, hero):
    undo(gm, did(gm, hero, "kill"))
    assert wall(game, player) == []
    gm.act(hero, "kill")
    gm.act(hero, "bring_back")
    assert wall(game, player) == []


def test_nothing_later_is_taken_for_the_death(game, gm, player, hero):
    gm.act(hero, "kill", cause="The stairs")
    undo(gm, did(gm, hero, "bring_back"))
    gm.act(hero, "rename", name="Lost")
    assert wall(game, player) == [("Lost", None, "Reyes dies: The stairs.")]
