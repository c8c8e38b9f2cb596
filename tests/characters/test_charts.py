from campaign.models import Entry
from campaign.models.ids import new_id
from characters.charts.drawing import condensed
from characters.charts.reading import READ_AT_ONCE
from characters.models import Chart
from rules.registry import GAMES
from tests.sessions.play import did, last, undo


def chart(caller, character):
    """Each period's session, the worst and the end of each vital, and the XP earned so far."""
    return [
        (each["session"], *((v["worst"], v["end"]) for v in each["vitals"]), each["xp_earned"])
        for each in caller.get(f"characters/{character['id']}/chart/")["results"]
    ]


UNHURT = (None, (12, 12), (12, 12), 0)


def test_a_chart_follows_an_agent_across_sessions(game, gm, player, hero):
    game.start()
    gm.act(hero, "damage", amount=8, lethal=True)
    gm.act(hero, "heal", hp=1)
    # A total of 15 earns 3 XP for the skill, and as much again for its stats.
    player.act(hero, "roll", skill="pistols", dice=[10])
    game.end(time="freeze")
    game.advance(60)
    game.start()
    gm.act(hero, "sanity_damage", amount=2)
    assert chart(player, hero) == [
        UNHURT,
        (1, (4, 5), (8, 8), 6),
        (None, (5, 11), (8, 12), 6),
        (2, (11, 11), (10, 10), 6),
    ]
    assert player.browser.get(f"/characters/{hero['id']}/story/").text.count("<polyline") == 3


def test_placing_and_spending_xp_do_not_change_what_was_earned(game, gm, player, hero):
    game.start()
    player.act(hero, "roll", skill="sneak", dice=[2])
    game.end(free_xp=10)
    game.start(spread=True)
    player.act(hero, "buy", skill="sneak")
    assert chart(player, hero)[-1][-1] == 10


def test_an_investigator_is_worst_at_the_most_wounds_and_has_no_xp(lite, gm, player):
    marsh = lite.character(player)
    lite.start()
    gm.act(marsh, "damage", amount=3, sanity=5)
    gm.act(marsh, "heal", wounds=2)
    assert chart(player, marsh) == [(None, (0, 0), (100, 100), 0), (1, (3, 1), (95, 95), 0)]
    page = player.browser.get(f"/characters/{marsh['id']}/story/").text
    assert (page.count("<polyline"), "XP" in page) == (2, False)


def test_an_undo_reaches_into_the_remembered_chart(game, gm, player, hero):
    game.start()
    gm.act(hero, "damage", amount=2)
    mistake = did(gm, hero, "sanity_damage", amount=9)
    game.end(time="freeze")
    assert Chart.objects.count() == 1
    undo(gm, mistake)
    assert chart(player, hero) == [UNHURT, (1, (10, 10), (12, 12), 0)]


def test_a_remembered_chart_is_the_one_that_the_log_gives(game, gm, player, hero):
    for amount in (2, 3):
        game.start()
        gm.act(hero, "damage", amount=amount)
        game.end(time="freeze")
    undo(gm, last(game, "end_session"))
    gm.act(hero, "damage", amount=1)
    game.end(time="freeze")
    remembered = chart(player, hero)
    Chart.objects.all().delete()
    expected = [UNHURT, (1, (10, 10), (12, 12), 0), (2, (6, 6), (12, 12), 0)]
    assert remembered == chart(player, hero) == expected


def test_a_blind_roll_is_charted_only_once_it_is_revealed(game, gm, player, hero):
    game.start()
    gm.act(hero, "roll", skill="pistols", dice=[10], secrecy="blind")
    assert chart(player, hero) == [UNHURT]
    game.end(blind_rolls="reveal")
    assert chart(player, hero)[-1] == (1, (12, 12), (12, 12), 6)


def test_a_chart_starts_from_the_approved_character(game, gm, player):
    draft = player.post(f"{game.path}characters/", name="Reyes", ready=False)
    player.act(draft, "revise", name="Reyes", stats={"toughness": 5})
    gm.act(draft, "approve")
    assert chart(player, draft) == [(None, (14, 14), (12, 12), 0)]


def test_each_copy_of_an_npc_starts_unhurt(game, gm):
    guard = game.character(name="Guard", kind="npc")
    copy = gm.act(guard, "copy", count=2)["results"][-1]
    gm.act(copy, "damage", amount=5)
    assert chart(gm, copy) == [UNHURT, (None, (7, 7), (12, 12), 0)]


def test_a_chart_is_as_private_as_its_sheet(game, other, outsider, hero):
    for caller, status in ((other, 403), (outsider, 404)):
        assert caller.refused("GET", f"characters/{hero['id']}/chart/").status == status
        assert caller.browser.get(f"/characters/{hero['id']}/story/").status_code == status


def test_years_of_play_share_points_and_keep_the_worst_night():
    def period(session):
        health = {"worst": 1 if session == 200 else 9, "end": 10 + session % 2}
        return {"session": session, "vitals": [health, health], "xp_earned": session}

    made, *points = condensed([period(session) for session in range(502)], GAMES["scp-d12"])
    assert made == period(0)
    assert 100 <= len(points) <= 120
    assert [point["vitals"][0]["worst"] for point in points].count(1) == 1
    assert points[-1] == period(501)


def test_a_log_longer_than_one_read_gives_the_same_chart(game, gm, player, hero):
    game.start()
    gm.act(hero, "damage", amount=5)
    hit = Entry.objects.filter(action="damage").values().get()
    idle = hit | {"position": None, "changes": []}
    Entry.objects.bulk_create(Entry(**idle | {"id": new_id()}) for _ in range(READ_AT_ONCE))
    gm.act(hero, "damage", amount=2)
    assert chart(player, hero) == [UNHURT, (1, (5, 5), (12, 12), 0)]
