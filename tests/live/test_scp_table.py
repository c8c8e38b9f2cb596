"""Running SCP d12 from the pages, with a GM and two players connected at once."""

from types import SimpleNamespace

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.live.screens import PHONE


@pytest.fixture
def night(table):
    game, gm, ana, ben = table("scp-d12")
    reyes = game.character(ana, "Mara Reyes", skills={"pistols": 5}, tags={"physical": "pistols"})
    pike = game.character(ben, "Tom Pike")
    game.start()
    gm.visit(game.path)
    ana.visit_sheet(reyes)
    ben.visit_sheet(pike)
    return SimpleNamespace(game=game, gm=gm, ana=ana, ben=ben, reyes=reyes, pike=pike)


def test_the_gm_runs_the_table(night):
    gm, ana, ben = night.gm, night.ana, night.ben
    hurt_the_party_and_undo_it(gm, ana, ben)
    call_for_a_roll(gm, ana, ben)
    roll_blind(gm, ana)
    talk(gm, ana, ben)
    fight(night)


def hurt_the_party_and_undo_it(gm, ana, ben):
    gm.fill("Amount, as a number or dice", "1d1+7")
    gm.tap("Hurt")
    gm.sees("Choose at least one character first.", gm.tray)
    gm.tap("All")
    gm.tap("Hurt")
    for player in (ana, ben):
        player.sees("4/12", player.gauge("harm"))
    gm.sees("1 hour: +6 HP. Night: +8 HP.", gm.card("Tom Pike"))
    gm.open("Other…")
    gm.fill("Hours", 1)
    gm.sees("Tom Pike recovers 6 HP.", gm.dialog)
    gm.confirm("Advance")
    ben.sees("10/12", ben.gauge("harm"))

    gm.open("Undo: Tom Pike takes 8 damage (1d1 + 7: [1] + 7).")
    gm.sees("Tom Pike recovers 6 HP.", gm.dialog)
    gm.inspect("gm-undo")
    gm.confirm("Undo them all")
    ben.sees("12/12", ben.gauge("harm"))
    expect(gm.page.locator(".undone")).to_have_count(2)
    gm.tap("+HP")
    ana.sees("12/12", ana.gauge("harm"))


def call_for_a_roll(gm, ana, ben):
    gm.open("Call…")
    gm.field("body.stats").first.select_option("Willpower")
    gm.field("body.sanity").fill("2")
    gm.inspect("gm-call")
    gm.confirm("Call for a roll")
    ana.sees("Willpower, or lose 2 sanity")
    ana.inspect("Ana-called")
    ana.open("Type")
    ana.field("dice").fill("1")
    ana.confirm("Answer the call")
    ana.sees("10/12", ana.gauge("sanity"))
    gm.sees("Failed", gm.page.locator("#waiting"))
    gm.inspect("gm-calls")
    gm.tap("Roll for Tom Pike")
    ben.sees("Session 1 is live")


def roll_blind(gm, ana):
    ana.open("More for Sneak")
    ana.fill("modifier", 3)
    ana.sees("Success 41.7%", ana.dialog)
    ana.field("secrecy").select_option("blind")
    ana.inspect("Ana-roll-options")
    ana.confirm("Roll")
    expect(ana.tray).to_have_text("Mara Reyes rolls Sneak blind. Modifier")
    gm.tap("Reveal", gm.page.locator("#waiting"))
    ana.tab("Log")
    ana.sees("Revealed: Mara Reyes rolls Sneak")


def talk(gm, ana, ben):
    box = "Something to say, or dice to roll"
    ben.tab("Log")
    ben.fill(box, "half-typed")
    ana.fill(box, "Did you hear that?")
    ana.page.keyboard.press("Enter")
    ben.sees("Ana: Did you hear that?")
    expect(ben.page.get_by_label(box)).to_have_value("half-typed")
    expect(ana.page.get_by_label(box)).to_have_value("")
    ana.fill(box, "3d6 1d4")
    ana.tap("Roll these dice")
    ana.sees("Put +, − or × before “1d4”.", ana.tray)
    ana.fill(box, "2D6x2 to spot it")
    ana.tap("Roll these dice")
    gm.sees("Ana rolls 2d6 * 2 (to spot it)")
    gm.fill(box, "It is behind Ben")
    gm.open("Psst: whisper")
    gm.field("to").select_option("Ana")
    gm.confirm("Whisper")
    ana.sees("Gwen (to Ana): It is behind Ben")
    expect(gm.page.get_by_label(box)).to_have_value("")
    ana.inspect("Ana-log")
    expect(ben.main).not_to_contain_text("behind Ben")


def fight(night):
    gm, ana, ben = night.gm, night.ana, night.ben
    gm.open("New NPC")
    gm.field("name").fill("Guard")
    gm.field("count").fill("2")
    gm.field("max_hp").fill("6")
    gm.inspect("gm-new-npc")
    gm.confirm("Make it")
    gm.open("Give…")
    gm.field("body.listing").select_option("Service pistol")
    gm.confirm("Give")
    gm.open("Open an encounter")
    for guard in ("Guard 1", "Guard 2"):
        gm.dialog.get_by_label(guard).check()
    gm.confirm("Open an encounter")
    expect(ben.page.locator(".order li")).to_have_count(2)
    guard = gm.page.locator(".order li", has_text="Guard 1")
    gm.tap("Reveal", guard)
    expect(ben.page.locator(".order li")).to_have_count(3)
    ben.inspect("Ben-order")

    ana.open("Attack", ana.page.locator(".now"))
    ana.field("target").select_option("Guard 1")
    ana.sees("Hit 58.3%", ana.dialog)
    expect(ana.dialog).not_to_contain_text("Guard 2")
    ana.field("dice").fill("6 6")
    ana.inspect("Ana-attack")
    ana.confirm("Attack")
    gm.sees("Mara Reyes hit Guard 1 for")
    gm.fill("Another amount", 6)
    gm.inspect("gm-fight")
    gm.tap("Confirm")
    gm.sees("0/6", guard)
    ben.sees("Guard 1 passes out.")

    for _ in range(4):
        turn = gm.page.locator(".order [aria-current]").get_attribute("id")
        gm.page.wait_for_timeout(350)  # Any sooner would count as a double tap.
        gm.tap("Next turn")
        expect(gm.page.locator(".order [aria-current]")).not_to_have_id(turn)
    gm.tap("Move Tom Pike up")
    gm.tap("End the encounter")
    ana.sees("Session 1 is live")


def test_keeping_the_files(night, tmp_path):
    gm, ana = night.gm, night.ana
    stock_the_library(gm, night.game)
    correct_the_sheet(gm, ana, night.reyes)
    fill_in_the_file(gm, ana, tmp_path)
    look_around(gm, ana, night.game)


def stock_the_library(gm, game):
    gm.tap("Library")
    gm.open("New item")
    gm.field("listing.name").fill("Black ring")
    gm.unfold("Stats")
    gm.field("listing.stats.agility").fill("2")
    gm.unfold("Secret part")
    gm.field("listing.secret.note").fill("It is counting")
    gm.inspect("gm-listing")
    gm.confirm("Save")
    gm.sees("+2 Agility")
    gm.inspect("gm-library")
    gm.tap("Set-up")
    gm.page.get_by_label("They raise it to 12.").check()
    game.gm.patch(game.path, house_rules={"tags": 4})
    gm.tap("Save")
    expect(gm.page.get_by_text("Saved.")).to_be_visible()
    gm.inspect("gm-settings", full_page=True)
    house = game.gm.get(game.path)["house_rules"]
    assert (house["skill_cap"], house["tags"]) == (12, 4), "The open form undid another's change"


def correct_the_sheet(gm, ana, reyes):
    gm.visit_sheet(reyes)
    gm.open("Give from library")
    gm.field("listing").select_option("Black ring")
    gm.confirm("Give")
    gm.open("Correct sheet")
    gm.unfold("XP pools")
    gm.field("xp.toughness").fill("9")
    gm.unfold("Lost points")
    gm.field("lost.toughness").fill("1")
    gm.unfold("Quirks")
    gm.field("quirks.0.text").fill("Hums in the dark")
    gm.inspect("gm-edit")
    gm.confirm("Correct the sheet")
    gm.open("Add effect")
    gm.field("name").fill("The Gift")
    gm.field("permanent").check()
    gm.field("supernatural").check()
    gm.sees("Every blessing has a price", gm.dialog)
    gm.inspect("gm-effect")
    gm.confirm("Add an effect")
    gm.open("Condition")
    gm.field("name").select_option("In hospital")
    gm.confirm("Condition")

    ana.open("Invent a skill")
    ana.field("name").fill("Pilot (Helicopter)")
    ana.confirm("Invent a skill")
    gm.open("Review")
    gm.confirm("Approve the skill")
    expect(ana.page.locator("#skill-pilot_helicopter")).to_be_visible()
    ana.tab("Stats")
    ana.open("6: the working for Agility")
    ana.sees("Agility 6 = 4 natural + 2 Black ring", ana.dialog)
    ana.confirm("Close")
    ana.tab("Health")
    ana.inspect("Ana-losses")
    ana.open("Restore")
    ana.fill("Toughness", 6)
    ana.confirm("Restore a lost point")
    ana.sees("restores a point of toughness for 6 XP", ana.tray)


def fill_in_the_file(gm, ana, tmp_path):
    Image.radial_gradient("L").save(tmp_path / "me.jpg")
    ana.tab("Gear")
    ana.page.locator("[type=file]").set_input_files(tmp_path / "me.jpg")
    expect(gm.page.locator(".identity img")).to_have_js_property("naturalWidth", 256)
    ana.open("Write Biography")
    ana.field("biography").fill("Born in a lighthouse.\nNever left a light off since.")
    ana.confirm("Save")
    gm.open("Write GM's notes")
    gm.field("gm_notes").fill("Not her first life")
    gm.confirm("Save")
    gm.sees("Born in a lighthouse.")
    gm.inspect("gm-whole-sheet", full_page=True)
    ana.tap("Stow")
    ana.sees("stows Black ring", ana.tray)
    ana.inspect("Ana-gear")

    pages = ana.page.pdf(format="A4", path=tmp_path / "sheet.pdf").count(b"/Type /Page\n")
    assert 1 <= pages <= 2


def look_around(gm, ana, game):
    ana.tab("Skills")
    ana.tap("XP ledger")
    ana.sees("Toughness −6")
    ana.inspect("Ana-ledger")
    for page in ("Cast", "Library", "Rules", "People", "Account"):
        ana.tap(page)
        ana.inspect(f"Ana-{page}")

    gm.tap("People")
    gm.tap("View as", gm.page.locator("li", has_text="Ana"))
    gm.main.get_by_role("link", name="Mara Reyes").click()
    gm.sees("Born in a lighthouse.")
    expect(gm.main).not_to_contain_text("Not her first life")
    gm.page.locator("#skill-pistols .roll").click()
    gm.sees("You are only looking, as Ana.", gm.tray)
    gm.inspect("gm-view-as")


def test_pages_left_open_stay_true(night):
    game, gm, ana = night.game, night.gm, night.ana
    gm.visit_sheet(night.reyes)
    gm.open("Correct sheet")
    game.gm.act(night.reyes, "trauma", quirk="Counts doors")
    gm.field("hp").fill("5")
    gm.confirm("Correct the sheet")
    sheet = game.gm.sheet(night.reyes)
    assert (sheet["hp"]["current"], len(sheet["quirks"])) == (5, 1)
    assert sheet["skills"]["pistols"]["tag"] == "physical"

    game.gm.act(night.reyes, "hand_over", player="Ben")
    ana.sees("The rest of this file is for")
    ana.tap("Table")
    ana.tap("Build a character")
    ana.fill("Name", "Second Try")
    ana.fill("Strength", 6)
    ana.tap("Rules")
    ana.page.go_back()
    ana.sees("178 of 250 XP left")
    expect(ana.field("name")).to_have_value("Second Try")


def test_a_crowded_table_fits_a_laptop(night):
    game, gm = night.game, night.gm
    for name in ("Ilse Okafor", "D-4417", "Wen Adeyemi-Castellanos", "Sister Agnes"):
        game.character(name=name)
    game.character(name="Drowned orderly", kind="npc", count=12)
    cast = [each["id"] for each in game.gm.get(f"{game.path}characters/")["results"]]
    encounter = game.gm.post(f"{game.path}encounters/", characters=cast)
    cost = {"modifier": -3, "damage": "2d6+1d4+3", "sanity": "1d6+1d8+2"}
    body = {"stats": ["willpower", "perception"], **cost}
    game.gm.post(f"{game.path}actions/call_roll/", characters=cast[:2], body=body)
    game.gm.act(night.pike, "roll", skill="sneak", secrecy="secret")
    for _ in range(12):
        game.gm.post(f"encounters/{encounter['id']}/next/")
    thirteenth = gm.page.locator(f"#combatant-{encounter['combatants'][12]['id']}[aria-current]")
    for showing in (thirteenth, gm.card("Sister Agnes"), gm.page.get_by_text("Next turn")):
        expect(showing).to_be_in_viewport(ratio=0.95)
    gm.inspect("gm-crowded")
    night.ana.inspect("Ana-long-call")
    gm.page.set_viewport_size(PHONE)
    gm.inspect("gm-on-a-phone")
