from django.db import connection
from django.test.utils import CaptureQueriesContext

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
    assert wall(game, player) == [("Reyes", None, "Reyes takes 16 damage, and dies.")]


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


def test_a_name_of_several_words_is_said_once(lite, gm, player):
    marsh = lite.character(player, "Dr. Ida Marsh")
    call = gm.act(marsh, "call_roll", skill="reflex", wounds=10)["entry"]["result"]["call"]
    player.act(marsh, "answer", call=call, dice=[20])
    [(_, _, text)] = wall(lite, player)
    assert text.startswith("Dr. Ida Marsh checks Reflex: 20")
    assert text.endswith("a failure, takes 10 wounds, and dies.")


def taken_over(lite, gm, player):
    marsh = lite.character(player, "Marsh")
    gm.act(marsh, "sanity_damage", amount=100)
    return marsh, did(gm, marsh, "make_npc")


def test_the_lost_stay_as_they_were_whatever_becomes_of_the_npc(lite, gm, player, other):
    marsh, _ = taken_over(lite, gm, player)
    gm.act(lite.character(other, "Pike"), "kill")
    gm.act(marsh, "kill")
    assert wall(lite, other) == [("Pike", None, "Pike dies."), ("Marsh", None, "Marsh is lost.")]
    remembered = other.get(f"{lite.path}memorial/")["results"][1]
    assert (remembered["status"], remembered["player"]) == ("lost", "ana")


def test_one_who_is_hidden_as_an_npc_is_on_the_gms_wall_alone(lite, gm, player):
    marsh, _ = taken_over(lite, gm, player)
    gm.act(marsh, "reveal", on=False)
    assert (wall(lite, player), len(wall(lite, gm))) == ([], 1)


def test_the_wall_takes_as_many_queries_for_three_taken_over_as_for_one(lite, gm, player):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            names = len(wall(lite, player))
        return names, len(captured)

    taken_over(lite, gm, player)
    _, for_one = queries()
    for _ in range(2):
        taken_over(lite, gm, player)
    assert queries() == (3, for_one)


def test_a_takeover_that_is_undone_is_forgotten(lite, gm, player):
    marsh, takeover = taken_over(lite, gm, player)
    undo(gm, takeover)
    gm.act(marsh, "bring_back")
    assert wall(lite, player) == []


def test_a_long_wall_comes_twelve_at_a_time_on_the_page_and_whole_in_the_api(game, gm, player):
    for number in range(13):
        gm.act(game.character(name=f"Agent {number}."), "kill")
    assert len(wall(game, player)) == 13
    first, second = (player.browser.get(f"/{game.path}memorial/?offset={n}").text for n in (0, 12))
    assert ("Agent 12." in first, "Agent 0." in first, "Agent 0." in second) == (True, False, True)
    assert "?offset=12" in first
    assert player.get(f"{game.path}memorial/?limit=5")["next"].endswith("limit=5&offset=5")
