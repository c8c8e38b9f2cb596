import pytest

from tests.sessions.play import Fight, hp, ids, last, npc, undo

pytestmark = pytest.mark.usefixtures("ones")


@pytest.fixture
def trio(either):
    return [either.character(name=name) for name in "ABC"]


def test_a_turn_goes_back_with_the_turns_after_it(either, gm, trio):
    fight = Fight(either, *trio)
    fight.step()
    turn = last(either, "turn")
    fight.step(2)
    undo(gm, last(either, "turn"))
    assert fight.turn == (1, "C")
    undo(gm, turn, taking=["turn"])
    assert fight.turn == (1, "A")


def test_a_round_goes_back_with_its_bleeding_and_its_minute(game, gm, hero):
    gm.act(hero, "condition", name="bleeding", damage=1)
    fight = Fight(game, hero)
    fight.step(10)
    assert (hp(gm, hero), game.clock["minutes"]) == (2, 1)
    undo(gm, last(game, "turn"))
    assert (hp(gm, hero), game.clock["minutes"], fight.turn) == (3, 0, (10, "Reyes"))
    fight.step()
    assert game.clock["minutes"] == 1


def test_joining_and_leaving_go_back(either, gm, trio):
    a, b, c = trio
    fight = Fight(either, a, b)
    fight.post("join", characters=[c["id"]])
    fight.post("leave", character=a["id"])
    undo(gm, last(either, "leave_encounter"))
    assert fight.seen() == (1, "A", ["A", "B", "C"])
    undo(gm, last(either, "join_encounter"))
    assert fight.seen() == (1, "A", ["A", "B"])
    assert [gm.sheet(each)["in_encounter"] for each in trio] == [True, True, False]


def test_an_opening_goes_back_with_its_turns(either, gm, trio):
    Fight(either, *trio).step()
    undo(gm, last(either, "open_encounter"), taking=["turn"])
    assert gm.get(f"{either.path}encounters/")["results"] == []
    assert Fight(either, *trio).turn == (1, "A")


def test_an_ended_encounter_reopens_in_place_of_the_next(either, gm, trio):
    fight = Fight(either, *trio)
    fight.step()
    fight.post("end")
    Fight(either, trio[2])
    undo(gm, last(either, "end_encounter"), taking=["open_encounter"])
    fight.step()
    assert fight.turn == (1, "C")
    assert [gm.sheet(each)["in_encounter"] for each in trio] == [True] * 3


def test_undoing_an_opening_frees_an_onlooker_who_broke_down(game, gm, hero):
    Fight(game, npc(game, "Guard"))
    gm.act(hero, "sanity_damage", amount=12)
    gm.act(hero, "resolve", due="breakdown", dice=[3])
    undo(gm, last(game, "open_encounter"))
    game.advance(60)
    assert gm.sheet(hero)["sanity"]["current"] == 6


def test_an_encounter_reopens_without_an_npc_deleted_since(either, gm, trio):
    a, b, _ = trio
    rat = npc(either, "Rat")
    fight = Fight(either, a, b, rat)
    fight.post("end")
    gm.call("DELETE", f"characters/{rat['id']}/")
    undo(gm, last(either, "end_encounter"))
    fight.post("order", characters=ids([b, a]))
    fight.step()
    assert fight.seen() == (2, "B", ["B", "A"])
