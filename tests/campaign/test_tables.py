import re

import pytest

from rules.dice import FairDice
from tests.support.api import Game


@pytest.fixture
def tables(game):
    return f"{game.path}tables/"


@pytest.fixture
def omens(gm, tables):
    table = gm.post(tables, name="Omens", text="1-3 Fog\n4-6 <b>Bells</b>")
    return f"{tables}{table['id']}/"


@pytest.fixture
def highest(monkeypatch):
    monkeypatch.setattr(FairDice, "roll", lambda self, sides: sides)


def rows(table):
    return [(row["low"], row["high"], row["text"]) for row in table["rows"]]


@pytest.mark.parametrize(
    ("text", "dice", "expected"),
    [
        ("1-3 Fog\n4 Bells", "1d4", [(1, 3, "Fog"), (4, 4, "Bells")]),
        ("01–05\tFog\r\n06–00\tBells\r\n", "1d100", [(1, 5, "Fog"), (6, 100, "Bells")]),
        ("Fog\n\nBells", "1d2", [(1, 1, "Fog"), (2, 2, "Bells")]),
    ],
)
def test_a_paste_is_kept_and_survives_being_saved_again(gm, tables, text, dice, expected):
    table = gm.post(tables, name="Omens", text=text)
    assert (table["dice"], rows(table)) == (dice, expected)
    path = f"{tables}{table['id']}/"
    assert gm.call("PUT", path, {"name": "Omens", "text": table["text"]}) == gm.get(path) == table
    assert gm.get(tables)["results"][-1]["dice"] == dice


def test_gaps_and_overlaps_are_named(game, gm, tables):
    paste = {"name": "Omens", "text": "1-2 Fog\n5-7 Bells\n7-8 Teeth"}
    for told in (
        gm.refused("POST", tables, paste).detail,
        gm.browser.post(f"/{tables}preview/", paste).text,
    ):
        assert "No row covers 3–4. More than one row covers 7." in told
    assert [table["name"] for table in gm.get(tables)["results"]] == ["Traumas"]


@pytest.mark.usefixtures("highest")
def test_a_roll_is_the_gms_unless_it_is_open(game, gm, player, omens):
    before = game.log(player)
    assert gm.post(f"{omens}roll/")["entry"]["result"]["row"] == "<b>Bells</b>"
    assert game.log(player) == before
    receipt = gm.browser.post(f"/{omens}roll/", {"openly": "true"}).text
    assert "rolls 6 on Omens: &lt;b&gt;Bells" in receipt
    assert game.log(player)[-1]["result"] == {"dice": [6], "total": 6, "row": "<b>Bells</b>"}


def test_players_and_other_campaigns_have_no_way_in(game, gm, player, tables, omens):
    paste = {"name": "Mine", "text": "Fog"}
    assert player.refused("GET", tables).status == 403
    assert player.refused("POST", tables, paste).status == 403
    elsewhere = omens.replace(game.id, Game(gm).id)
    for caller, path in ((player, omens), (player, f"{tables}trauma/"), (gm, elsewhere)):
        for method, part in (("GET", ""), ("PUT", ""), ("DELETE", ""), ("POST", "roll/")):
            assert caller.refused(method, path + part, paste).status == 404


def test_only_a_pasted_table_can_be_deleted(gm, tables, omens):
    gm.call("DELETE", omens)
    assert gm.refused("GET", omens).status == 404
    assert gm.refused("DELETE", f"{tables}trauma/").code == "in_use"


def test_the_twelve_traumas_survive_being_saved_as_they_are(game, gm, tables):
    def traumas():
        library = gm.get(f"{game.path}library/")["results"]
        return [each["listing"] for each in library if each["kind"] == "trauma"]

    before, table = traumas(), gm.get(f"{tables}trauma/")
    assert (table["dice"], len(table["rows"])) == ("1d12", 12)
    assert gm.call("PUT", f"{tables}trauma/", {"name": "x", "text": table["text"]}) == table
    assert traumas() == before


@pytest.mark.usefixtures("highest")
def test_the_rules_draw_from_a_pasted_trauma_table(gm, tables, hero):
    text = "1-5 Tremor: Hands shake.\n6 Mute: Will not speak. (−2 charm, 20 XP)"
    table = gm.call("PUT", f"{tables}trauma/", {"name": "Traumas", "text": text})
    assert [row[:2] for row in rows(table)] == [(1, 5), (6, 6)]
    assert gm.act(hero, "draw_trauma")["entry"]["result"]["losses"] == {"charm": 2}
    [quirk] = gm.sheet(hero)["quirks"]
    assert (quirk["text"], quirk["price"]) == ("Will not speak.", 20)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("1 Fine: All is well.\n2 Frail: Thin skin. (−1 toughness, 12 XP)", "Row 2"),
        ("2-7 Tremor: Hands shake.\n8-12 Mute: Silent.", "number its rows from 1"),
    ],
)
def test_a_bad_trauma_table_changes_nothing(gm, tables, text, told):
    before = gm.get(f"{tables}trauma/")
    assert told in gm.refused("PUT", f"{tables}trauma/", {"name": "x", "text": text}).detail
    assert gm.get(f"{tables}trauma/") == before


def test_a_game_with_no_traumas_has_no_such_table(gm):
    assert gm.get(f"{Game(gm, system='cthulhu-lite').path}tables/")["results"] == []


def test_headings_stay_with_their_columns_unless_the_rules_read_them(gm, tables):
    paste = {"name": "x", "text": "d2\tName\tQuirk\tCost\n1\tHum\tHums.\t9 XP\n2\tTic\tNods.\t8 XP"}
    named = "Hum · Quirk: Hums. · Cost: 9 XP"
    assert gm.post(tables, **paste)["rows"][0]["text"] == named
    assert gm.call("PUT", f"{tables}trauma/", paste)["rows"][0]["text"] == "Hum: Hums. (9 XP)"
    for editor, shown in (("new/", named), ("trauma/", "Hum · Hums. · 9 XP")):
        page = gm.browser.get(f"/{tables}{editor}").text
        preview = re.search(r'hx-post="([^"]+/preview/[^"]*)"', page)[1]
        assert shown in gm.browser.post(preview, paste).text
