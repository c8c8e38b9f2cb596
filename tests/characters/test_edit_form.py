from tests.characters.forms import fill_in, open_form


def address(character):
    return f"/characters/{character['id']}/actions/edit/"


def test_an_untouched_form_changes_nothing(each_game, gm):
    for kind in ("player", "npc"):
        character = each_game.character(kind=kind)
        assert "nothing changes" in fill_in(gm, address(character)).text
        assert gm.sheet(character) == character


def test_a_whole_scp_sheet_is_entered_at_once(game, gm, hero):
    typed = {
        "hp": "0",
        "stats.strength": "7",
        "skills.sneak": "6",
        "xp.sneak": "9",
        "lost.charm": "1",
        "quirks.0.text": "Counts doors",
        "invented.0.name": "Juggling",
        "invented.0.formula": ["agility", "agility", "perception"],
        "invented.0.rank": "3",
    }
    entries = len(game.log())
    fill_in(gm, address(hero), typed)
    sheet = gm.sheet(hero)
    stats, skills = sheet["stats"], sheet["skills"]
    assert (sheet["hp"]["current"], sheet["due"], len(game.log())) == (0, [], entries + 1)
    assert (stats["strength"]["natural"], stats["charm"]["value"]) == (7, 3)
    assert (skills["sneak"]["rank"], skills["sneak"]["xp"], skills["juggling"]["rank"]) == (6, 9, 3)
    assert (skills["pistols"]["tag"], sheet["quirks"][0]["text"]) == ("physical", "Counts doors")
    fill_in(gm, address(hero), {"quirks.0.text": ""})
    assert gm.sheet(hero)["quirks"] == []


def test_an_open_form_does_not_undo_a_wound_and_keeps_to_the_caps(gm, player, hero):
    form = open_form(gm, address(hero))
    player.act(hero, "damage", amount=5)
    assert form.send(gm, {"stats.charm": "9"}).status_code == 409
    assert form.send(gm, {"stats.charm": "8"}).status_code == 200
    assert gm.sheet(hero)["hp"]["current"] == 7


def test_an_investigator_is_corrected(lite, gm):
    character = lite.character(trained=["listen"])
    fill_in(gm, address(character), {"wounds": "3", "stats.wisdom": "8"})
    sheet = gm.sheet(character)
    assert (sheet["wounds"]["current"], sheet["sanity"]["current"]) == (3, 80)
    assert sheet["trained"] == ["listen"]
    fill_in(gm, address(character), {"trained": [""]})
    assert gm.sheet(character)["trained"] == []
