"""Keeping SCP d12's library, sheets and files from the pages."""

from PIL import Image
from playwright.sync_api import expect


def test_keeping_the_files(night, tmp_path):
    gm, ana = night.gm, night.ana
    stock_the_library(gm, night.game)
    correct_the_sheet(gm, ana, night.reyes)
    fill_in_the_file(gm, ana, tmp_path)
    look_around(gm, ana, night.game)


def stock_the_library(gm, game):
    gm.go("Library")
    gm.open("New item")
    gm.field("listing.name").fill("Black ring")
    gm.unfold("Changes to stats")
    gm.field("listing.stats.agility").fill("2")
    gm.unfold("Secret part")
    gm.field("listing.secret.note").fill("It is counting")
    gm.inspect("gm-listing")
    gm.confirm("Save")
    gm.sees("+2 Agility")
    gm.inspect("gm-library")
    gm.go("Set-up")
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
    gm.confirm("Set: In hospital")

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
        ana.go(page)
        ana.inspect(f"Ana-{page}")

    gm.go("People")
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
    ana.go("Home")
    ana.tap("Build a character")
    ana.fill("Name", "Second Try")
    ana.fill("Strength", 6)
    ana.go("Rules")
    ana.page.go_back()
    ana.sees("178 of 250 XP left")
    expect(ana.field("name")).to_have_value("Second Try")
