import pytest

from campaign.log.reading import RECENT
from sessions.calls import LINGERS_FOR
from tests.sessions.play import ids, last, undo

# Untrained throwing: an SCP d12 agent needs 11 or more, and an investigator 9 or less.
PASSES, FAILS = {"scp-d12": 11, "cthulhu-lite": 9}, 10


def call_for(game, characters, **body):
    entries = game.gm.post(f"{game.path}actions/call_roll/", characters=ids(characters), body=body)
    [call] = {entry["result"]["call"] for entry in entries["results"]}
    return call


def gathered(game):
    calls = game.gm.browser.get(f"/{game.path}").context["calls"]
    return [
        (
            [each["name"] for each in call["waiting"]],
            {each["name"]: each["success"] for each in call["answers"]},
        )
        for call in calls
    ]


@pytest.fixture
def party(either, player, other):
    return either.character(player, "Reyes"), either.character(other, "Pike")


def test_results_gather_and_failure_costs_even_someone_absent(either, gm, player, party):
    reyes, pike = party
    call = call_for(either, party, skill="throwing", sanity=2)
    assert ids(player.sheet(reyes)["calls"]) == [call]
    assert gathered(either) == [(["Reyes", "Pike"], {})]

    player.act(reyes, "answer", call=call, dice=[PASSES[gm.get(either.path)["system"]]])
    assert gathered(either) == [(["Pike"], {"Reyes": True})]
    assert player.cannot(pike, "answer", call=call).status == 403
    assert player.cannot(reyes, "answer", call=call).status == 400

    gm.act(pike, "answer", call=call, dice=[FAILS])
    assert gathered(either) == [([], {"Reyes": True, "Pike": False})]
    sanity = [gm.sheet(each)["sanity"] for each in party]
    assert [each["max"] - each["current"] for each in sanity] == [0, 2]


def test_an_undone_answer_is_waited_for_again(either, gm, party):
    call = call_for(either, party, skill="throwing")
    gm.act(party[0], "answer", call=call, dice=[FAILS])
    undo(gm, last(either, "answer"))
    assert gathered(either) == [(["Reyes", "Pike"], {})]


def test_an_answered_call_goes_when_a_session_starts_or_ends(either, gm, party):
    for turning_point in (either.start, either.end):
        call = call_for(either, party[:1], skill="throwing")
        gm.act(party[0], "answer", call=call, dice=[FAILS])
        assert gathered(either) == [([], {"Reyes": False})]
        turning_point()
        assert gathered(either) == []
    undo(gm, last(either, "end_session"))
    assert gathered(either) == [([], {"Reyes": False})]


def test_a_call_that_still_waits_outlasts_the_session(either, gm, party):
    either.start()
    call = call_for(either, party, skill="throwing")
    gm.act(party[0], "answer", call=call, dice=[FAILS])
    either.end()
    assert gathered(either) == [(["Pike"], {"Reyes": False})]


@pytest.mark.parametrize(("dice", "left"), [([9, 9], 100), ([9, 10], 98), ([20, 20], 98)])
def test_two_will_saves_or_lose_2(lite, player, investigator, dice, left):
    call = call_for(lite, [investigator], skill="will", times=2, sanity=2)
    sheet = player.act(investigator, "answer", call=call, dice=dice)["character"]
    assert sheet["sanity"]["current"] == left


def test_the_modifier_counts_and_damage_is_dealt(game, player, hero):
    call = call_for(game, [hero], stats=["willpower"], modifier=-2, damage=3)
    done = player.act(hero, "answer", call=call, dice=[5])
    assert (done["entry"]["result"]["total"], done["character"]["hp"]["current"]) == (11, 9)


def test_typed_dice_are_marked_once_on_the_page_and_still_flagged_in_the_api(either, player, party):
    call = call_for(either, party, skill="throwing")
    entry = player.act(party[0], "answer", call=call, dice=[FAILS])["entry"]
    assert "typed_dice" in entry["flags"]
    assert player.browser.get(f"/{either.path}log/").text.lower().count("typed") == 1


def test_results_stay_whole_while_anyone_is_awaited_and_then_make_way(either, gm, party):
    def chatter(lines):
        for _ in range(lines):
            gm.post(f"{either.path}messages/", text="Meanwhile…")

    call = call_for(either, party, skill="throwing")
    gm.act(party[0], "answer", call=call, dice=[FAILS])
    chatter(RECENT)
    assert gathered(either) == [(["Pike"], {"Reyes": False})]
    gm.act(party[1], "answer", call=call, dice=[FAILS])
    chatter(LINGERS_FOR - 1)
    assert gathered(either) == [([], {"Reyes": False, "Pike": False})]
    chatter(1)
    assert gathered(either) == []
