import pytest

from tests.characters.forms import fill_in
from tests.characters.seen import everything_shown

HANDGUN = {"skill": "firearms", "damage_dc": 13, "wounds": 2}
# A weapon from the library, and dice with which it hits.
ARMS = {"scp-d12": ("service_pistol", [12]), "cthulhu-lite": ("cheap_handgun", [1, 13])}


def armed(game, character):
    weapon, dice = ARMS[game.gm.get(game.path)["system"]]
    item = game.gm.act(character, "give", listing=weapon)["entry"]["result"]["item"]
    return {"weapon": item, "dice": dice}


def fight(game, *characters):
    game.gm.post(f"{game.path}encounters/", characters=[each["id"] for each in characters])


@pytest.fixture
def guard(lite, player):
    return lite.character(player, trained=["firearms"])


@pytest.fixture
def ghoul(lite, gm):
    npc = lite.character(name="Ghoul", kind="npc")
    gm.act(npc, "reveal")
    return npc


@pytest.fixture
def shot(lite, guard, ghoul):
    return {"target": ghoul["id"], "weapon": armed(lite, guard)["weapon"]}


@pytest.mark.parametrize(
    ("dice", "outcome", "wounds", "status"),
    [
        ([20], "miss", 0, "active"),
        ([19, 13], "wounded", 2, "active"),
        ([19, 12, 9], "survived", 0, "active"),
        ([19, 12, 10], "killed", 0, "dead"),
    ],
)
def test_the_three_steps(lite, gm, player, guard, ghoul, dice, outcome, wounds, status):
    entry = gm.act(guard, "attack", target=ghoul["id"], weapon=HANDGUN, dice=dice)["entry"]
    after = gm.sheet(ghoul)
    assert entry["result"] == {"dice": dice, "outcome": outcome}
    assert (after["wounds"]["current"], after["status"]) == (wounds, status)
    [seen] = [each for each in lite.log(player) if each["id"] == entry["id"]]
    assert (seen["result"], seen["notes"]) == ({"dice": dice[:2], "outcome": outcome}, [])


def test_a_player_needs_an_encounter_and_a_carried_weapon(lite, player, guard, ghoul, shot):
    assert player.cannot(guard, "attack", **shot).code == "no_encounter"
    fight(lite, guard, ghoul)
    assert player.cannot(guard, "attack", target=ghoul["id"], weapon=HANDGUN).status == 403


def test_the_third_die_never_reaches_a_player(lite, gm, player, guard, ghoul, shot):
    fight(lite, guard, ghoul)
    assert player.cannot(guard, "attack", **shot, dice=[1, 1, 20]).status == 403
    entry = player.act(guard, "attack", **shot, dice=[1, 1])["entry"]
    assert (entry["result"]["dice"], entry["notes"]) == ([1, 1], [])
    [whole] = [each for each in lite.log() if each["id"] == entry["id"]]
    assert len(whole["result"]["dice"]) == 3
    assert "toughness:" in everything_shown(gm, lite, guard)
    assert "toughness:" not in everything_shown(player, lite, guard, ghoul)


def test_an_npcs_numbers_stay_with_the_gm(lite, gm, player, guard, ghoul, shot):
    fight(lite, guard, ghoul)
    gm.act(ghoul, "edit", stats={"constitution": 17, "dexterity": 17})
    since = len(lite.log(player))
    player.act(guard, "attack", **shot, dice=[1, 13])
    gm.act(ghoul, "attack", target=guard["id"], weapon=HANDGUN, dice=[18])
    gm.act(ghoul, "check", stat="dexterity", dice=[18])
    about_it = [each for each in lite.log(player)[since:] if each["character"] == ghoul["id"]]
    assert (about_it[-1]["text"], about_it[-1]["result"]) == (
        "Ghoul misses Reyes.",
        {"outcome": "miss"},
    )
    told = str([(each["text"], each["notes"], each["result"]) for each in about_it])
    assert not any(number in told for number in ("15", "17", "18"))


def test_only_the_gm_sees_odds_that_depend_on_the_target(lite, gm, player, guard, shot):
    log = lite.log()
    assert gm.act(guard, "attack/odds", **shot) == pytest.approx(
        {"miss": 0.05, "wounded": 0.38, "survived": 0.2565, "killed": 0.3135}
    )
    assert player.act(guard, "attack/odds", **shot) == pytest.approx({"hit": 0.95})
    page = player.browser.post(f"/characters/{guard['id']}/actions/attack/odds/", shot).text
    assert ("95" in page, "31" in page) == (True, False)
    assert lite.log() == log


@pytest.mark.parametrize("action", ["attack", "attack/odds"])
def test_a_hidden_target_looks_absent(each_game, gm, player, action):
    attacker, lurker = each_game.character(player), each_game.character(name="Lurker", kind="npc")
    shot = armed(each_game, attacker)
    tries = (lurker["id"], "Lurker", "Lurke")
    hidden = [player.cannot(attacker, action, target=target, **shot) for target in tries]
    gm.call("DELETE", f"characters/{lurker['id']}/")
    assert hidden == [player.cannot(attacker, action, target=target, **shot) for target in tries]


def test_a_hidden_attacker_or_target_is_never_named(each_game, gm, player):
    agent, lurker = each_game.character(player), each_game.character(name="CANARY", kind="npc")
    fight(each_game, agent, lurker)
    for attacker, target in ((agent, lurker), (lurker, agent)):
        entry = gm.act(attacker, "attack", target=target["id"], **armed(each_game, attacker))[
            "entry"
        ]
        waiting = everything_shown(player, each_game, agent)
        if hit := entry["result"].get("hit"):
            gm.act(attacker, "confirm_hit", hit=hit, amount=2)
        form = player.browser.get(f"/characters/{agent['id']}/actions/attack/").text
        seen = waiting + form + everything_shown(player, each_game, agent)
        assert "CANARY" not in seen
        assert lurker["id"] not in seen
    assert player.sheet(agent)["look"] == "hurt"


@pytest.fixture
def pillar(game):
    game.start()
    return game.character(name="Pillar", kind="npc", skills={"melee_power": 5})


def described_blow(gm, pillar, hero):
    """A total of 14, whose 2 XP could be shared in two ways."""
    blow = {"weapon.skill": "melee_power", "weapon.damage": "3", "dice": "9"}
    return fill_in(
        gm, f"/characters/{pillar['id']}/actions/attack/", {"target": hero["id"], **blow}
    )


def test_the_attack_form_opens_on_the_blow_that_was_last_described(gm, pillar, hero):
    described_blow(gm, pillar, hero)
    fill_in(gm, f"/characters/{pillar['id']}/actions/attack/", {"target": hero["id"], "dice": "9"})
    assert [hit["amount"] for hit in gm.sheet(pillar)["hits"]] == [3, 3]


def test_the_receipt_for_an_npcs_attack_has_no_buttons_and_no_share_of_xp(gm, pillar, hero):
    receipt = described_blow(gm, pillar, hero).text
    assert gm.sheet(pillar)["other_splits"]
    assert "3 damage waits" in receipt
    assert ("<button" in receipt, "XP:" in receipt) == (False, False)
