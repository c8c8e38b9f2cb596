"""From planning a session to remembering it. Gwen is in Berlin, Ana in Chicago, and Ben on UTC."""

from playwright.sync_api import expect

from tests.characters.pictures import picture
from tests.support.api import Game
from tests.support.zips import zipped


def test_a_session_is_planned_played_and_remembered(table):
    game, gm, ana, ben = table("scp-d12")
    reyes, pike = game.character(ana, "Mara Reyes"), game.character(ben, "Tom Pike")
    for each in (gm, ana, ben):
        each.visit(game.path)
    plan(gm, ana, ben)
    move(gm, ana, ben)
    subscribe(ben)
    paste_a_table(gm)
    play(game, gm, ana, reyes, pike)
    publish_the_recap(gm, ana)
    look_back(gm, ana, ben)


def plan(gm, ana, ben):
    gm.open("Plan a session")
    gm.fill("Title", "The lighthouse")
    gm.fill("Place", "Gwen's kitchen")
    gm.field("prep").fill("The keeper is a zombie. He knows [[Mara Reyes]].")
    gm.field("starts_at").fill("2031-03-30T02:30")
    gm.tap("Plan a session")
    gm.sees("02:30 never comes", gm.dialog)
    # America's clocks have gone forward by then, and Europe's have not.
    gm.field("starts_at").fill("2031-03-22T19:30")
    gm.inspect("gm-plan")
    gm.confirm("Plan a session")
    for each, time in ((gm, "19:30"), (ana, "13:30"), (ben, "18:30")):
        each.sees(f"22 Mar 2031, {time}", each.page.locator("#next"))
    ana.tap("Yes")
    ben.tap("Maybe")
    gm.sees("Ana: yes · Ben: maybe")
    expect(ana.page.get_by_role("button", name="Yes", pressed=True)).to_be_visible()
    gm.inspect("gm-home-between")
    ana.inspect("Ana-home-next")


def move(gm, ana, ben):
    gm.go("Sessions")
    gm.main.get_by_text("The lighthouse").click()
    gm.sees("The keeper is a zombie")
    gm.inspect("gm-session")
    gm.open("Change it, or write prep")
    expect(gm.field("starts_at")).to_have_value("2031-03-22T19:30")
    gm.field("starts_at").fill("2031-04-05T19:30")
    gm.confirm("Save")
    for each, time in ((gm, "19:30"), (ana, "12:30"), (ben, "17:30")):
        each.sees(f"5 Apr 2031, {time}")
    gm.sees("Nobody has answered yet")
    gm.sees("Gwen's kitchen")


def subscribe(ben):
    ben.go("Sessions")
    ben.tap("No")
    ben.sees("Ben: no")
    ben.inspect("Ben-sessions")
    ben.tap("My calendar")
    revoke = ben.page.get_by_role("button", name="Revoke it")
    ben.sees("Your calendar")
    expect(revoke).to_have_count(0)
    ben.open("Get a new link")
    ben.inspect("Ben-calendar")
    link = ben.dialog.get_by_label("Link", exact=True).input_value()
    assert "DTSTART:20310405T173000Z" in ben.page.request.get(link).text()
    ben.confirm("Close")
    ben.tap("Revoke it")
    ben.sees("no longer works", ben.page.locator("body"))
    assert ben.page.request.get(link).status == 404
    expect(revoke).to_have_count(0)


def paste_a_table(gm):
    preview = gm.page.locator("#preview")
    gm.go("Random tables")
    gm.tap("Paste a table")
    gm.fill("Name", "Omens")
    gm.field("text").fill("01–40\tFog rolls in\n51–00\tFog, and bells")
    gm.sees("No row covers 41–50", preview)
    gm.field("text").fill("01–50\tFog rolls in\n51–00\tFog, and bells")
    gm.sees("Rolled with 1d100", preview)
    gm.inspect("gm-table")
    gm.tap("Save")
    gm.tap("Roll on Omens")
    gm.sees("on Omens: Fog", gm.tray)
    gm.inspect("gm-tables")
    gm.main.get_by_text("Traumas").click()
    gm.sees("Rolled with 1d12", preview)
    gm.inspect("gm-traumas")


def play(game, gm, ana, reyes, pike):
    gm.go("Home")
    gm.open("Start session 1")
    gm.field("planned").select_option(index=1)
    gm.inspect("gm-start-planned")
    gm.confirm("Start session 1")
    ana.sees("Session 1 (The lighthouse) begins")
    gm.open("Table…")
    gm.inspect("gm-pick-table")
    gm.confirm("Openly roll on Omens")
    ana.sees("on Omens: Fog")

    game.gm.act(reyes, "roll", skill="pistols", dice=[12], modifier=3)
    game.gm.act(reyes, "damage", amount=9, lethal=True)
    game.gm.act(reyes, "heal", hp=3)
    game.gm.act(reyes, "trauma", quirk="Counts the stairs")
    game.gm.act(pike, "kill", cause="He went back for the lamp")
    gm.open("End session")
    gm.confirm("End session 1")


def publish_the_recap(gm, ana):
    gm.main.get_by_text("A draft waits").click()
    gm.sees("Counts the stairs")
    gm.inspect("gm-recap")
    expect(ana.page.locator("#last-recap")).to_have_count(0)
    gm.tap("Publish")
    ana.sees("Session 1: The lighthouse", ana.page.locator("#last-recap"))
    ana.inspect("Ana-home-recap", full_page=True)
    ana.go("Sessions")
    ana.main.get_by_text("Session 1: The lighthouse").click()
    ana.sees("He went back for the lamp")
    # Her own agent's trauma is among her notices, but must not be in the recap.
    shown = ana.main.locator("> :not(#overlay)").evaluate_all("all => all.map((e) => e.outerHTML)")
    assert "the lamp" in str(shown)
    assert "stairs" not in str(shown)
    ana.inspect("Ana-recap")


def look_back(gm, ana, ben):
    ana.page.get_by_role("link", name="Mara Reyes").first.click()
    ana.tab("Gear")
    ana.tap("Charts")
    expect(ana.page.locator(".chart")).to_have_count(3)
    ana.unfold("The numbers")
    ana.sees("worst 3")
    ana.inspect("Ana-charts", full_page=True)
    gm.page.goto(ana.page.url)
    gm.inspect("gm-charts")

    ben.visit("")
    ben.main.get_by_text("Site 19").click()
    for each in (gm, ben):
        each.go("Memorial")
        each.sees("He went back for the lamp")
        each.inspect(f"{each.name}-memorial")


def open_the_import_page(site, screen):
    game, gm = Game(site.add_user("Gwen")), screen("Gwen")
    gm.sign_in(site.url)
    gm.sees("Your campaigns")
    gm.visit(f"{game.path}files/")
    gm.tap("import your notes")
    return gm, gm.page.locator("main section")


def send_the_vault(gm):
    notes = {f"Vault/Room {n}.md": f"On to [[Room {n + 1}]]." for n in range(20)}
    others = {"Vault/map.png": picture(), "Vault/Map.md": "![[map.png]]", "Vault/run.exe": b"MZ\0"}
    vault = {"name": "vault.zip", "mimeType": "application/zip", "buffer": zipped(notes | others)}
    # The form is on the page before the scripts that send it have run.
    expect(gm.field("file")).to_be_visible()
    gm.page.wait_for_load_state()
    gm.field("file").set_input_files(vault)
    with gm.page.expect_event("load"):
        gm.tap("Import", gm.page.locator("#import"))


def test_an_import_shows_its_progress_until_a_worker_has_done_it(served, screen):
    served.serve()
    gm, reports = open_the_import_page(served, screen)
    send_the_vault(gm)
    gm.sees("0 of 23 read", reports)
    served.spawn("worker", "--concurrency=1")
    expect(reports).to_contain_text("Added: 21", timeout=60_000)
    assert "Traceback" not in served.output, served.output


def test_a_vault_is_imported_in_the_background(site, screen):
    gm, reports = open_the_import_page(site, screen)
    for outcome in ("Added: 21", "Unchanged: 22"):
        send_the_vault(gm)
        expect(reports.first).to_contain_text(outcome, timeout=60_000)
    gm.sees("run.exe")
    gm.inspect("gm-imported")
    gm.tap("Open the files", reports.first)
    gm.main.get_by_text("Map", exact=True).click()
    expect(gm.page.locator(".document img")).to_have_js_property("naturalWidth", 64)
