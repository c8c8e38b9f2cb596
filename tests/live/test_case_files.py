"""Lore, from the GM's editor to the players' phones."""

import re

from playwright.sync_api import expect

from tests.characters.pictures import picture
from tests.live.screens import LAPTOP, PHONE

PHOTO = {"name": "cell.png", "mimeType": "image/png", "buffer": picture(side=600)}


def test_writing_a_file_and_sharing_it(night):
    game, gm, ana, ben = night.game, night.gm, night.ana, night.ben
    game.gm.post(f"{game.path}files/", title="Doctor Émile Voss", kind="person", audience="table")
    write(gm)
    close_the_tab(gm)
    path = gm.page.url.removeprefix(f"{gm.site}/")
    save_at_once(game, gm, path)
    restore_and_bin(gm)
    share_and_reveal(game, gm, ana, ben, path)
    search(gm, ben)
    keep_a_note(ben, gm)


def write(gm):
    body, preview, keys = gm.field("body"), gm.page.locator("#preview"), gm.page.keyboard
    gm.go("Files")
    gm.tap("New file")
    gm.sees("Nothing is written here", preview)
    gm.field("kind").select_option("anomaly")
    gm.sees("Containment procedures", preview)
    gm.inspect("gm-editor-new")
    gm.field("kind").select_option("clue")
    expect(body).to_have_value("")
    body.fill("Mine.")
    gm.field("kind").select_option("anomaly")
    expect(body).to_have_value("Mine.")
    gm.fill("Title", "SCP-173")
    gm.fill("Tags", "euclid, site 19")
    body.fill("Kept by ")
    keys.type("[[emi")
    gm.sees("Doctor Émile Voss", gm.page.locator("#names"))
    gm.inspect("gm-editor-names")
    keys.press("Enter")
    keys.type(" and ")
    gm.tap("Link")
    gm.sees("Tom Pike", gm.page.locator("#names"))
    keys.press("ArrowDown")
    keys.press("ArrowDown")
    keys.press("Enter")
    for button, words in (("Level 3", "It blinks"), ("Redact", "Nine died"), ("GM only", "A fake")):
        keys.type(". ")
        gm.tap(button)
        keys.type(words)
        keys.press("End")
    expect(body).to_have_value(
        "Kept by [[Doctor Émile Voss]] and [[Mara Reyes]]. "
        "||3: It blinks||. ||Nine died||. %%A fake%%"
    )

    gm.page.locator("#attach").set_input_files({**PHOTO, "buffer": b"\0not a picture"})
    gm.sees("cell.png", gm.page.locator(".errors"))
    gm.page.locator("#attach").set_input_files(PHOTO)
    expect(preview.locator("img")).to_be_visible()
    expect(body).to_have_value(re.compile(r"%%\n!\["))
    gm.inspect("gm-editor")
    for level, bars in (("3", 1), ("2", 2)):
        gm.field("level").select_option(level)
        expect(preview.locator(".bar")).to_have_count(bars)
    expect(preview).not_to_contain_text("fake")


def close_the_tab(gm):
    address, text = gm.page.url, gm.field("body").input_value()
    gm.page.close()
    gm.open_tab()
    gm.page.goto(address)
    gm.sees("the draft that you had not saved")
    expect(gm.field("body")).to_have_value(text)
    gm.sees("It blinks", gm.page.locator("#preview"))
    gm.inspect("gm-editor-draft")
    gm.page.keyboard.press("Control+s")
    gm.sees("Who can read what")
    assert gm.page.evaluate("localStorage.length") == 0


def save_at_once(game, gm, path):
    gm.tap("Edit")
    text = gm.field("body").input_value()
    gm.field("body").fill(f"{text}\n\nMine.")
    game.gm.patch(path, body=f"{text}\n\nTheirs.")
    gm.tap("Save")
    gm.sees("Theirs.", gm.page.locator("#clash .removed"))
    gm.inspect("gm-editor-clash")
    gm.tap("Save mine over theirs")
    gm.sees("Mine.", gm.page.locator("article"))


def restore_and_bin(gm):
    gm.tap("History")
    gm.sees("Current")
    gm.inspect("gm-history")
    gm.main.get_by_text("Version 2", exact=True).click()
    gm.sees("What restoring it would change")
    gm.inspect("gm-version")
    gm.tap("Restore this version")
    gm.sees("Theirs.", gm.page.locator("article"))

    gm.tap("Bin")
    gm.sees("Case files")
    expect(gm.main).not_to_contain_text("SCP-173")
    gm.tap("Bin")
    gm.main.get_by_text("SCP-173").click()
    gm.sees("This is in the bin")
    gm.tap("Take it out")
    gm.sees("Who can read what")


def share_and_reveal(game, gm, ana, ben, path):
    ana.visit(f"{game.path}files/")
    gm.open("Share…")
    gm.dialog.get_by_label("The GMs and chosen players").check()
    gm.dialog.get_by_label("Ana", exact=True).check()
    gm.inspect("gm-share")
    gm.confirm("Save")
    gm.sees("reads 0 of 2", gm.page.locator("#readers"))
    gm.inspect("gm-file")

    ana.sees("SCP-173")
    ana.inspect("Ana-files")
    ana.main.get_by_text("SCP-173").click()
    expect(ana.page.locator(".bar")).to_have_count(2)
    assert not re.search("blinks|Nine|fake", ana.page.content())
    assert ben.page.request.get(f"{ben.site}/{path}").status == 404

    gm.go("Home")
    gm.card("Mara Reyes").get_by_role("checkbox").check()
    gm.open("Clearance…")
    gm.inspect("gm-clearance")
    gm.confirm("3")
    ana.sees("It blinks")
    expect(ana.page.locator(".bar")).to_have_count(1)
    ana.inspect("Ana-file")
    ana.tap("Doctor Émile Voss")
    ana.sees("SCP-173", ana.page.locator("#backlinks"))


def search(gm, ben):
    gm.page.get_by_role("searchbox").fill("voss")
    gm.page.keyboard.press("Enter")
    gm.sees("SCP-173", gm.page.locator("#hits"))
    gm.inspect("gm-search")

    ben.tap("Search")
    ben.fill("Search the campaign", "EMILE")
    ben.sees("Doctor Émile Voss")
    expect(ben.main).not_to_contain_text("SCP-173")
    ben.inspect("Ben-search")
    ben.main.get_by_text("Doctor Émile Voss").click()
    ben.sees("Nothing is written here")
    ben.page.go_back()
    ben.sees("Doctor Émile Voss", ben.page.locator("#hits"))


def keep_a_note(ben, gm):
    ben.go("Files")
    ben.tap("New note")
    ben.fill("Title", "Suspects")
    ben.fill("Text", "<b>Not</b> [[")
    ben.sees("Doctor Émile Voss", ben.page.locator("#names"))
    ben.inspect("Ben-editor")
    ben.page.locator("#names").get_by_text("Tom Pike").tap()
    ben.tap("Save")
    ben.sees("<b>Not</b> Tom Pike", ben.page.locator("article"))
    ben.unfold("More")
    ben.inspect("Ben-note")

    gm.go("Files")
    gm.sees("SCP-173")
    expect(gm.main).not_to_contain_text("Suspects")
    ben.unfold("More")
    ben.open("Share…")
    ben.dialog.get_by_label("The whole table").check()
    ben.confirm("Save")
    gm.sees("By Ben")
    gm.inspect("gm-files")
    gm.field("kind").select_option("person")
    expect(gm.page.locator(".files li")).to_have_count(1)


def test_handouts(night):
    game, gm, ana, ben = night.game, night.gm, night.ana, night.ben
    body = "## Orders\n\nBurn ||the ledger||.\n\n" + "Tell nobody what you saw. " * 40
    game.gm.post(f"{game.path}files/", title="The memo", body=body)
    show_over_forms(game, gm, ana, ben)
    show_again_and_take_back(gm, ana, ben)
    show_a_picture(gm, ana, ben)
    show_it_to_the_other_player(gm, ben)


def show_the_memo(gm):
    gm.open("Handout…")
    gm.field("file").select_option(label="The memo")
    gm.confirm("Show it now")


def show_over_forms(game, gm, ana, ben):
    ana.open("More for Pistols")
    ana.fill("Real die", 7)
    ben.visit(f"{game.path}files/new/")
    ben.fill("Text", "Half a thought")
    show_the_memo(gm)
    for player in (ana, ben):
        expect(player.handout).to_be_visible()
        assert "ledger" not in player.handout.inner_html()
    game.gm.post(f"{game.path}messages/", text="Read it.")
    expect(ana.page.locator(".log .did-say")).to_have_count(1)
    ana.inspect("Ana-handout")
    for player in (ana, ben):
        player.tap("Put it away", player.handout)
        expect(player.handout).to_have_count(0)
    expect(ana.dialog.get_by_label("Real die")).to_have_value("7")
    ana.confirm("Roll")
    expect(ben.field("body")).to_have_value("Half a thought")


def show_again_and_take_back(gm, ana, ben):
    show_the_memo(gm)
    ana.context.route("**/put-away/", lambda route: route.abort(), times=1)
    with ana.page.expect_event("requestfailed", lambda request: "put-away" in request.url):
        ana.tap("Put it away", ana.handout)
    show_the_memo(gm)
    expect(ana.handout).to_be_visible()
    ben.tap("Put it away", ben.handout)
    gm.go("Files")
    gm.tap("Handouts")
    gm.tap("Take back from Ana")
    expect(ana.handout).to_have_count(0)
    ben.go("Files")
    ben.tap("Handouts")
    ben.sees("The memo")


def show_a_picture(gm, ana, ben):
    gm.open("Show a handout")
    gm.field("upload").set_input_files(PHOTO)
    gm.field("caption").fill("The cell")
    gm.dialog.get_by_label("Ben", exact=True).uncheck()
    gm.inspect("gm-show")
    gm.confirm("Show it now")
    image = ana.handout.locator("img")
    expect(image).to_have_js_property("naturalWidth", 600)
    ana.inspect("Ana-picture")
    assert ben.page.request.get(ben.site + image.get_attribute("src")).status == 404
    ana.page.keyboard.press("Escape")
    gm.sees("Has seen it", gm.page.locator("article", has_text="The cell"))
    gm.inspect("gm-handouts")
    expect(ben.main).not_to_contain_text("The cell")
    ben.inspect("Ben-handouts")
    gm.tap("Uploads")
    gm.sees("cell")
    gm.inspect("gm-uploads")


def show_it_to_the_other_player(gm, ben):
    gm.go("Home")
    gm.open("Handout…")
    gm.dialog.get_by_label("cell.webp").check()
    expect(gm.dialog.locator("img")).to_have_js_property("naturalWidth", 600)
    at_both_widths(gm, "gm-show-uploaded")
    gm.confirm("Show it now")
    expect(ben.handout.locator("img")).to_have_js_property("naturalWidth", 600)


def at_both_widths(screen, moment):
    for size in (PHONE, LAPTOP):
        screen.page.set_viewport_size(size)
        screen.inspect(f"{moment}-{size['width']}")


OBSIDIAN = """Do not mention his ==daughter, [[Ada]] or ||0: the well||==.[^1] %%He knows.[^2]%%

- [ ] Interview him, and ask why the lift to Sublevel C was called at four in the morning
- [x] Pull his file
  1. [x] Copy it

Seen at the mine.[^3]

[^1]: Source unknown.
[^2]: He opened the door.
[^3]: Twice, by the night shift, who have since asked to be moved to another site.
"""


def test_obsidians_syntax_and_the_editors_buttons(table):
    game, gm, ana, _ = table("cthulhu-lite")
    file = game.gm.post(f"{game.path}files/", title="Hale", body=OBSIDIAN, audience="table")
    for each in (gm, ana):
        each.visit(f"files/{file['id']}/")
        expect(each.main.get_by_role("checkbox", name="Done")).to_have_count(2)
        each.main.locator("sup a").last.click()
        expect(each.main.locator(".footnote:has(:target)")).to_contain_text("Twice")
        each.inspect(f"{each.name}-obsidian")
    expect(ana.main.locator("sup")).to_have_text(["1", "2"])

    gm.go("Files")
    expect(gm.main).not_to_contain_text("New anomaly")
    at_both_widths(gm, "gm-files-cthulhu")
    omens = game.gm.post(f"{game.path}tables/", name="Omens", text="d1\tOmen\tSanity\n1\tBrine\t0")
    places = []
    for number, path in enumerate(("files/new/", "tables/new/", f"tables/{omens['id']}/")):
        gm.visit(f"{game.path}{path}")
        at_both_widths(gm, f"gm-buttons-{number}")
        buttons = (gm.main.get_by_text(name, exact=True) for name in ("Back", "Save"))
        places.append([button.bounding_box()["x"] for button in buttons])
    assert places[0] == places[1] == places[2]
