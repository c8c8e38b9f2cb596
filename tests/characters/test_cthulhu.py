import re

import pytest

from tests.characters.forms import Buttons
from tests.characters.seen import everything_shown


@pytest.fixture
def guard(lite, player):
    return lite.character(player, stats={"wisdom": 12}, trained=["listen", "firearms"])


def result(reply):
    return reply["entry"]["result"]


def test_creation_fills_in_the_rest(guard):
    assert (guard["status"], set(guard["trained"])) == ("active", {"listen", "firearms"})
    assert (guard["stats"]["wisdom"]["value"], guard["stats"]["strength"]["value"]) == (12, 10)
    assert (guard["wounds"]["current"], guard["wounds"]["max"]) == (0, 10)
    assert (guard["sanity"]["current"], guard["sanity"]["max"]) == (120, 120)


def test_a_players_draft_waits_for_approval(lite, gm, player):
    path = f"{lite.path}characters/"
    greedy = {"name": "Vance", "trained": ["listen", "will", "melee"]}
    assert player.refused("POST", path, greedy).status == 409
    draft = player.post(path, name="Vance", trained=["listen"])
    assert player.cannot(draft, "check", skill="listen").code == "not_active"
    assert gm.act(draft, "approve")["character"]["status"] == "active"


@pytest.mark.parametrize(
    ("body", "target", "success"),
    [
        ({"skill": "listen", "dice": [19]}, 20, True),
        ({"skill": "listen", "dice": [20]}, 20, False),
        ({"skill": "melee", "dice": [9]}, 10, True),
        ({"stat": "strength", "dice": [10]}, 10, False),
        ({"stat": "wisdom", "penalty": 2, "dice": [10]}, 12, False),
        ({"skill": "will", "times": 2, "dice": [1, 12]}, 12, False),
    ],
)
def test_a_check_passes_below_its_target(player, guard, body, target, success):
    found = result(player.act(guard, "check", **body))
    assert (found["dice"], found["target"], found["success"]) == (body["dice"], target, success)


@pytest.mark.parametrize(("dice", "left"), [([11, 11], 120), ([11, 12], 118), ([12, 12], 118)])
def test_a_horror_costs_its_loss_once(player, guard, dice, left):
    reply = player.act(guard, "horror", saves=2, loss=2, dice=dice)
    assert (result(reply)["success"], reply["character"]["sanity"]["current"]) == (
        left == 120,
        left,
    )


def test_healing_is_the_gms_and_stops_at_whole(gm, player, guard):
    gm.act(guard, "edit", wounds=3, sanity=100)
    assert player.cannot(guard, "heal", wounds=1).status == 403
    healed = gm.act(guard, "heal", wounds=5, sanity=50, means="A good book")["character"]
    assert (healed["wounds"]["current"], healed["sanity"]["current"]) == (0, 120)


def test_there_is_no_xp_and_no_recovery(lite, gm, player, guard):
    lite.start()
    before = gm.act(guard, "edit", wounds=3, sanity=100)["character"]
    lite.end()
    lite.start()
    lite.advance(600)
    assert gm.act(guard, "check", skill="listen", dice=[1])["character"] == before
    assert "free_xp" not in before
    ledger = player.get(f"characters/{guard['id']}/ledger/")
    assert (ledger["pools"], ledger["results"]) == ([], [])


def test_making_an_npc_takes_the_sheet_from_its_player(lite, gm, player, guard):
    player.patch(f"characters/{guard['id']}/", biography="CANARY")
    assert gm.cannot(guard, "make_npc").status == 409
    lost = player.act(guard, "horror", saves=1, loss=120, dice=[20])["character"]
    assert lost["status"] == "lost"
    npc = gm.act(guard, "make_npc")["character"]
    assert (npc["kind"], npc["player"], npc["hidden"]) == ("npc", None, False)
    assert not {"stats", "sanity", "wounds"} & player.sheet(guard).keys()
    assert player.cannot(guard, "check", skill="listen").status == 403
    log = lite.log(player)
    gm.act(guard, "horror", saves=1, loss=1, dice=[1])
    assert lite.log(player) == log
    assert "CANARY" not in everything_shown(player, lite, guard)


def weapons_offered(caller, character):
    form = caller.browser.get(f"/characters/{character['id']}/actions/attack/").text
    menu = form.partition('<select name="weapon"')[2].partition("</select>")[0]
    return re.findall(r'<option value="[^"]+"[^>]*>([^<]+)', menu)


def test_the_attack_menu_gives_numbers_and_only_a_gm_the_library(gm, player, guard):
    gm.act(guard, "give", listing="Cheap handgun")
    own = ["Cheap handgun (DC 13, 2 wounds)", "Bare hands (DC 2, 1 wound)"]
    assert weapons_offered(player, guard) == own
    assert weapons_offered(gm, guard)[:3] == [*own, "Library: Axe (DC 10, 3 wounds)"]


def test_forms_state_the_range_of_a_stat(lite, gm, player, guard):
    for form in (f"{lite.path}characters/new-npc/", f"characters/{guard['id']}/actions/edit/"):
        assert "from 1 to 20" in gm.browser.get(f"/{form}").text
    builders = [each.browser.get(f"/{lite.path}characters/new/").text for each in (gm, player)]
    assert [re.findall("Stats, ([^<]+)", page) for page in builders] == [["1 to 20"], ["3 to 18"]]


def test_the_gm_sees_that_a_draft_is_not_as_rolled(lite, gm, player):
    draft = player.post(f"{lite.path}characters/", name="Vance")
    rolled = player.act(draft, "roll_stats")["character"]["stats"]
    scores = {stat: each["value"] for stat, each in rolled.items()}
    pages = f"/{lite.path}", f"/characters/{draft['id']}/"
    player.act(draft, "revise", stats=scores)
    assert not any("from the roll" in gm.browser.get(page).text for page in pages)
    typed = 17 if scores["wisdom"] == 18 else 18
    player.act(draft, "revise", stats=scores | {"wisdom": typed})
    for page in pages:
        notices = re.findall(r'<p class="notice".*', gm.browser.get(page).text)
        assert f"from the roll: wisdom {typed} (rolled {scores['wisdom']})." in "".join(notices)


def test_a_sheet_out_of_play_offers_no_roll(lite, gm, player):
    def offered():
        return Buttons(player.browser.get(f"/characters/{marsh['id']}/").text).actions

    marsh = lite.character(player, "Marsh")
    gm.act(marsh, "add_power", name="Second sight")
    assert offered() >= {"check", "use_power", "damage", "sanity_damage"}
    gm.act(marsh, "kill")
    assert offered() == {"rename"}
