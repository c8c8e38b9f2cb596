"""Running Cthulhu d20 Lite from the pages."""

from playwright.sync_api import expect


def test_a_night_of_cthulhu(table, screen):
    game, gm, ana, _ = table("cthulhu-lite")
    build_an_investigator(game, gm, ana)
    cal = invite_a_newcomer(game, gm, screen)
    face_horrors(game, gm, ana, cal)
    shoot(game, gm, ana, cal)
    punch(ana)
    lose_a_mind(game, gm, cal)

    gm.open("End session")
    expect(gm.dialog).not_to_contain_text("XP")
    gm.confirm("End session 1")
    expect(ana.main).not_to_contain_text("XP")
    ana.visit(f"{game.path}rules/")
    ana.inspect("lite-rules")
    ana.visit(f"{game.path}memorial/")
    ana.sees("Played by Cal")
    ana.inspect("lite-memorial")


def build_an_investigator(game, gm, ana):
    ana.visit(game.path)
    ana.tap("Build a character")
    ana.fill("Name", "Ida Marsh")
    ana.tap("Roll 3d6 for each")
    ana.sees("Revise the draft")
    for stat, score in {"Wisdom": 12, "Intelligence": 8, "Constitution": 10}.items():
        ana.fill(stat, score)
    ana.field("profession").select_option("Security guard")
    expect(ana.page.locator("[name=trained]")).to_have_count(6)
    for skill in ("firearms", "listen", "spot"):
        ana.page.locator(f"#train-{skill}").click()
    ana.sees("Intelligence 8 trains 2 skills, not 3.")
    ana.sees("3 of 2 trained")
    ana.sees("How many wounds kill")
    ana.inspect("lite-builder", full_page=True)
    ana.page.locator("#train-spot").click()
    ana.tap("Send to the GM")
    gm.visit(game.path)
    gm.sees("rolls 3d6 for each stat")
    gm.tap("Approve")
    ana.sees("120/120", ana.gauge("sanity"))


def invite_a_newcomer(game, gm, screen):
    gm.visit_sheet(game.character(name="Father Orne", trained=["occult"]))
    gm.open("Give from library")
    gm.field("listing").select_option("Bar the threshold")
    gm.confirm("Give")
    gm.inspect("lite-gm-sheet")
    gm.tap("Invite a player")
    invite = gm.page.locator(".panel", has_text="Invite to play Father Orne")
    cal = screen("Cal", phone=True, theme="light")
    cal.page.goto(invite.get_by_label("Link", exact=True).input_value())
    cal.inspect("Cal-join")
    cal.sign_up(cal.page.url, "Join")
    cal.sees("Father Orne")
    return cal


def face_horrors(game, gm, ana, cal):
    game.start()
    gm.visit(game.path)
    ana.page.locator("#skill-listen .roll").tap()
    expect(ana.page.locator("#skill-listen .verdict")).to_be_visible()
    ana.inspect("lite-sheet")
    ana.open("More for Will")
    ana.tap("Raise rolls")
    # Untrained with wisdom 12, 1 to 11 pass; twice over, that is 55% of 55%.
    ana.sees("Success 30.25%", ana.dialog)
    ana.inspect("lite-check")
    ana.confirm("Close")

    gm.page.get_by_label("Tick Ida Marsh").check()
    gm.open("Call…")
    gm.field("body.skill").select_option("Will")
    gm.field("body.times").fill("2")
    gm.field("body.sanity").fill("2")
    gm.confirm("Call for a roll")
    ana.open("Type")
    ana.field("dice").fill("3, 17")
    ana.confirm("Answer the call")
    ana.sees("118/120", ana.gauge("sanity"))

    cal.tab("Stats")
    cal.open("More for Bar the threshold")
    cal.field("dice").fill("1 2 18")
    cal.confirm("Perform a ritual")
    gm.sees("Mishap: It holds, but only from the inside.")
    verdict = cal.main.locator(".verdict")
    expect(verdict).to_contain_text("1, 2, 18")
    name = cal.main.locator(".roll").get_by_text("Bar the threshold").bounding_box()
    assert verdict.bounding_box()["y"] >= name["y"] + name["height"]
    cal.inspect("lite-ritual")
    assert "Mishap" not in cal.page.content()


def shoot(game, gm, ana, cal):
    gm.open("New NPC")
    gm.field("name").fill("Cultist")
    gm.field("description").fill("Wet.")
    gm.field("weapon").select_option("Cheap handgun")
    gm.inspect("lite-new-npc")
    gm.dialog.get_by_label("Firearms").check()
    gm.confirm("Make it")
    gm.open("Open an encounter")
    gm.dialog.get_by_label("Cultist").check()
    gm.confirm("Open an encounter")
    gm.tap("Reveal")
    gm.open("Attack")
    gm.field("target").select_option("Ida Marsh")
    gm.sees("Wounded 38%", gm.dialog)
    gm.sees("Killed 31.35%", gm.dialog)
    gm.field("dice").fill("5 13")
    assert gm.dialog.evaluate("(dialog) => dialog.scrollHeight <= dialog.clientHeight")
    gm.inspect("lite-attack")
    gm.confirm("Attack")
    ana.sees("2/10", ana.gauge("harm"))
    gm.inspect("lite-gm-screen")
    cal.tab("Log")
    cal.page.locator(".order").get_by_role("link", name="Cultist").click()
    cal.sees("Wet.")
    cal.inspect("lite-npc")


def punch(ana):
    ana.open("Attack")
    ana.field("target").select_option("Cultist")
    ana.sees("Hit", ana.dialog.locator(".odds"))
    ana.field("dice").fill("1 2")
    ana.inspect("lite-punch")
    ana.confirm("Attack")
    ana.sees("Ida Marsh hits Cultist for 1 wound", ana.tray)
    ana.gauge("harm").tap()
    ana.field("amount").fill("1")
    ana.confirm("Take wounds")


def lose_a_mind(game, gm, cal):
    [orne] = [
        each
        for each in game.gm.get(f"{game.path}characters/")["results"]
        if each["player"] == cal.name
    ]
    game.gm.act(orne, "sanity_damage", amount=100)
    gm.visit_sheet(orne)
    gm.open("Make an NPC")
    gm.confirm("Make an NPC")
    gm.sees("belongs to the GM now")
    gm.visit(game.path)
