import html
import re

import pytest

from tests.sessions.play import did, ids, last, npc, undo


def recap_path(game):
    session = game.gm.get(f"sessions/{game.session['id']}/")
    return f"files/{session['recap']}/"


def words(file):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", file["html"])).split())


def published(game, reader):
    """Ends the session, publishes the draft untouched, and gives what that reader gets."""
    game.end()
    game.gm.patch(recap_path(game), audience="table")
    return words(reader.get(recap_path(game)))


def test_a_draft_is_the_gms_until_it_is_published(either, gm, player):
    either.start()
    either.end()
    session, path = f"sessions/{either.session['id']}/", recap_path(either)
    assert gm.get(path)["title"] == "Session 1: A night"
    assert (player.get(session)["recap"], player.refused("GET", path).status) == (None, 404)
    assert player.refused("POST", f"{session}recap/").status == 403
    gm.patch(path, body="We lived.", audience="table")
    assert player.get(session)["recap"] == gm.get(path)["id"]
    assert "We lived." in player.browser.get(f"/{session}").text


def test_the_list_of_sessions_tells_a_draft_from_a_published_recap(game, gm, player):
    def stamps():
        pages = (each.browser.get(f"/{game.path}sessions/").text for each in (gm, player))
        return [re.findall(r'class="stamp \w+">([^<]+)', page) for page in pages]

    game.start()
    game.end()
    path = recap_path(game)
    assert stamps() == [["Draft recap"], []]
    gm.patch(path, audience="table")
    assert stamps() == [["Recap"], ["Recap"]]
    gm.patch(path, audience="gm")
    gm.call("DELETE", path)
    assert stamps() == [[], []]


def test_it_tells_who_came_and_what_befell_them(game, gm, player, other, hero):
    pike = game.character(other, "Pike")
    game.character(name="Absent")
    game.start()
    player.act(hero, "roll", skill="pistols", dice=[12])
    player.act(hero, "roll", skill="sneak", dice=[6])
    gm.act(hero, "damage", amount=3)
    gm.act(hero, "damage", amount=4)
    gm.act(pike, "kill", cause="The ceiling")
    memo = gm.post(f"{game.path}files/", title="The memo")
    gm.post(f"{game.path}handouts/", file=memo["id"])
    told = published(game, other)
    for part in ("Reyes (ana)", "rolls Pistols", "Reyes takes 7 damage from 2 blows", "memo"):
        assert part in told
    assert "Pike dies: The ceiling" in told
    assert "Sneak" not in told
    assert "Absent" not in told


def test_it_tells_of_investigators_too(lite, gm, player, other, investigator):
    lite.start()
    player.act(investigator, "check", skill="listen", dice=[20])
    player.act(investigator, "check", skill="reflex", dice=[9])
    gm.act(investigator, "damage", amount=2)
    gm.act(investigator, "sanity_damage", amount=100)
    told = published(lite, other)
    for part in ("Marsh (ana)", "Listen", "Marsh takes 2 wounds", "Marsh is lost."):
        assert part in told
    assert "Reflex" not in told
    assert "100" not in told


def test_what_the_table_did_not_see_is_not_even_drafted(game, gm, player, hero):
    lurker, guard = npc(game, "Lurker"), npc(game, "Guard", hidden=False)
    letter = gm.post(f"{game.path}files/", title="Blackmail")
    game.start()
    player.act(hero, "roll", skill="stealing", dice=[12], secrecy="private")
    gm.act(hero, "roll", skill="traps", dice=[1], secrecy="secret")
    gm.act(guard, "roll", skill="rifles", dice=[12])
    gm.act(guard, "sanity_damage", amount=5)
    gm.act(lurker, "kill")
    gm.post(f"{game.path}handouts/", file=letter["id"], to=["ana"])
    game.end(blind_rolls="discard")
    draft = gm.get(recap_path(game))["body"]
    assert re.findall("Stealing|Traps|Rifles|sanity|Lurker|Blackmail", draft) == []


def test_traumas_and_ranks_wait_for_the_gm_to_release_them(game, gm, player, other, hero):
    gm.act(hero, "adjust_xp", skill="sneak", amount=1, reason="Practice")
    player.act(hero, "buy", skill="sneak")
    game.start()
    gm.act(hero, "trauma", quirk="Counts %% doors", losses={"charm": 1})
    told = published(game, other)
    assert re.findall("(?i)trauma|doors|rank|sneak", told) == []
    draft = words(gm.get(recap_path(game)))
    assert "Counts %% doors" in draft
    assert "Reyes buys Sneak 2" in draft


def test_it_leaves_out_other_sessions_and_what_was_undone(either, gm, player):
    hero = either.character(player)
    gm.act(hero, "damage", amount=1)
    either.start()
    gm.act(hero, "damage", amount=1)
    either.end()
    either.start()
    undo(gm, did(gm, hero, "kill"))
    undo(gm, did(gm, hero, "damage", amount=1))
    gm.act(hero, "damage", amount=2)
    told = published(either, player)
    assert re.search(r"Reyes takes 2 (damage|wounds) from 1 blow\.", told)
    assert "dies" not in told


def test_to_have_come_is_to_have_acted_or_rolled(game, gm, player, hero):
    pike = game.character(name="Pike")
    game.start()
    gm.act(hero, "damage", amount=1)
    gm.act(pike, "roll", skill="sneak", dice=[6])
    assert published(game, player).startswith("Who came Pike Harm")


@pytest.mark.parametrize(
    "name",
    ["%%", "a||b", "||3: x", "<img src=x>", "[[x]]", "[a](https://example.com)", "*a*", "#", "a\\"],
)
def test_a_name_can_neither_hide_nor_reveal(game, gm, player, other, name):
    hero = game.character(player, name)
    game.start()
    player.act(hero, "roll", skill="sneak", dice=[12])
    gm.act(hero, "trauma", quirk="Counts doors")
    gm.act(hero, "kill", cause="The end")
    told = published(game, other)
    assert f"{name} (ana)" in told
    assert told.endswith(f"{name} dies: The end.")
    assert not re.search('<img|<em|https://example.com"', other.get(recap_path(game))["html"])


def test_ending_again_refreshes_a_draft_but_spares_an_edited_one(game, gm, hero):
    game.start()
    game.end()
    path = recap_path(game)
    undo(gm, last(game, "end_session"))
    assert gm.refused("POST", f"sessions/{game.session['id']}/recap/").code == "not_ended"
    gm.act(hero, "kill")
    game.end()
    assert "Reyes dies." in gm.get(path)["body"]

    gm.patch(path, body="My own words.")
    assert gm.post(f"sessions/{game.session['id']}/recap/")["body"] == "My own words."
    assert "Reyes dies." in gm.get(f"{path}versions/4/")["body"]


def test_a_binned_recap_can_be_drafted_afresh(game, gm):
    game.start()
    game.end()
    binned = recap_path(game)
    gm.call("DELETE", binned)
    assert "Draft one from the log" in gm.browser.get(f"/sessions/{game.session['id']}/").text
    fresh = gm.post(f"sessions/{game.session['id']}/recap/")
    assert recap_path(game) == f"files/{fresh['id']}/" != binned


def test_sanity_lost_waits_for_the_gm_to_release_it(either, gm, player, other):
    hero = either.character(player)
    gm.act(hero, "sanity_damage", amount=1)
    either.start()
    for amount in (2, 3):
        gm.act(hero, "sanity_damage", amount=amount)
    assert "sanity" not in published(either, other).lower()
    assert "Reyes loses 5 sanity from 2 shocks." in words(gm.get(recap_path(either)))


def test_horrors_powers_and_rituals_are_told_once_and_without_the_mishap(
    lite, gm, player, other, investigator
):
    for listing in ("Psychometry", "Bar the threshold"):
        gm.act(investigator, "give", listing=listing)
    lite.start()
    player.act(investigator, "horror", loss=37, dice=[15])
    player.act(investigator, "use_power", power="Psychometry", dice=[4, 5])
    player.act(investigator, "perform_ritual", ritual="Bar the threshold", dice=[2, 3, 20])
    told = published(lite, other)
    assert "Horrors Marsh faces a horror: 15" in told
    assert "Powers and rituals Marsh uses Psychometry" in told
    assert (told.count("performs Bar the threshold"), "37" in told) == (1, False)
    assert "Mishap" not in gm.get(recap_path(lite))["body"]


def test_an_encounter_names_those_whom_the_table_saw_in_it(either, gm, player):
    game = either
    ghoul = npc(game, "Ghoul", hidden=False)
    lurker, shade, porter = (npc(game, name) for name in ("Lurker", "Shade", "Porter"))
    game.start()
    fight = gm.post(f"{game.path}encounters/", characters=ids([ghoul, lurker, shade]))
    gm.act(shade, "reveal")
    gm.post(f"encounters/{fight['id']}/end/")
    gm.act(porter, "reveal")
    gm.post(f"{game.path}encounters/", characters=ids([porter]))
    game.end()
    assert gm.get(recap_path(game))["body"].splitlines() == [
        "## Encounters",
        "",
        "- An encounter begins. In order: Ghoul. Shade appears.",
        "- An encounter begins. In order: Porter.",
    ]


def test_a_file_that_was_handed_out_is_a_link(game, gm, player):
    memo = gm.post(f"{game.path}files/", title="The memo")
    game.start()
    gm.post(f"{game.path}handouts/", file=memo["id"])
    published(game, player)
    assert f'href="/files/{memo["id"]}/"' in player.get(recap_path(game))["html"]


def test_a_blind_roll_that_was_revealed_reads_like_any_other(lite, gm, player, investigator):
    lite.start()
    gm.act(investigator, "check", skill="listen", dice=[20], secrecy="blind")
    lite.end(blind_rolls="reveal")
    assert "\n- Marsh checks Listen: 20" in gm.get(recap_path(lite))["body"]


def test_one_who_was_made_an_npc_came_as_an_investigator(lite, gm, player, other, investigator):
    lite.start()
    gm.act(investigator, "damage", amount=1)
    player.act(investigator, "horror", loss=100, dice=[15])
    gm.act(investigator, "make_npc")
    gm.act(investigator, "damage", amount=2)
    gm.act(investigator, "reveal", on=False)
    gm.act(investigator, "rename", name="CANARY")
    told = published(lite, other)
    assert told.startswith("Who came Marsh (ana) Horrors")
    assert "Marsh takes 1 wound from 1 blow." in told
    assert "CANARY" not in gm.get(recap_path(lite))["body"]


def test_one_who_was_brought_back_is_not_left_dead(either, gm, player):
    reyes = either.character(player)
    either.start()
    gm.act(reyes, "kill")
    gm.act(reyes, "bring_back")
    assert "Reyes dies. Reyes is back." in published(either, player)
