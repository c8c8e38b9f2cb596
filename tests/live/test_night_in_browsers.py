"""A whole game night: the GM on a laptop, and two players on phones."""

from playwright.sync_api import expect


def test_the_night(site, screen):
    gm = screen("Gwen")
    ana = screen("Ana", phone=True)
    ben = screen("Ben", phone=True, theme="light")

    invite = set_up(site, gm)
    for player, character in ((ana, "Mara Reyes"), (ben, "Tom Pike")):
        player.sign_up(invite, "Join")
        build(player, character)
    review(gm, ana, ben)
    roll_and_buy(gm, ana, ben)
    hurt_and_heal(gm, ana, ben)
    place_free_xp(gm, ana, ben)
    heal_unattended(gm, ana)
    read_the_log(gm, ben)


def set_up(site, gm):
    gm.sign_up(site.setup_link, "Create the admin account")
    gm.open("Start a campaign")
    gm.fill("Name", "Site 19")
    gm.dialog.get_by_label("SCP d12").check()
    gm.inspect("gm-new-campaign")
    gm.tap("Start a campaign")
    gm.sees("Nobody is in play yet")
    gm.inspect("gm-empty")
    gm.tap("Invite players")
    gm.sees("No invite is open")
    gm.tap("Invite players")
    expect(gm.page.locator("svg.qr")).to_be_visible()
    gm.inspect("gm-people")
    invite = gm.page.get_by_label("Link", exact=True).input_value()
    gm.go("Home")
    return invite


def build(player, name):
    player.sees("You have no character here yet")
    player.inspect(f"{player.name}-home-empty")
    player.tap("Build a character")
    player.sees("250 of 250 XP left")
    player.fill("Name", name)
    player.tap("Raise Agility")
    player.sees("226 of 250 XP left")
    player.inspect(f"{player.name}-builder")
    for _ in range(4):
        player.tap("Raise Pistols")
    player.sees("196 of 250 XP left")
    player.fill("Field of Knowledge 1", "Maths")
    player.field("tags.mental").select_option("Knowledge (Maths)")
    player.field("tags.physical").select_option("Pistols")
    player.field("tags.social").select_option("Lying")

    player.fill("Strength", 8)
    player.sees("This character costs 414 XP; you have 250.", player.page.locator(".budget"))
    player.tap("Send to the GM")
    player.sees("This character costs 414 XP", player.page.locator(".errors"))
    player.inspect(f"{player.name}-builder-whole", full_page=True)
    player.fill("Strength", 4)
    player.tap("Send to the GM")
    player.sees("With the GM")


def review(gm, ana, ben):
    gm.sees("ready to review", gm.card("Tom Pike"))
    gm.inspect("gm-drafts")
    gm.tap("Approve", gm.card("Mara Reyes"))
    gm.open("Send back", gm.card("Tom Pike"))
    gm.fill("What should change", "A soldier needs a rifle")
    gm.confirm("Send back")

    ben.sees("From the GM: A soldier needs a rifle")
    ben.inspect("Ben-sent-back")
    ben.tap("Edit")
    expect(ben.field("tags.mental")).to_have_value("knowledge_maths")
    ben.fill("Rifles", 4)
    ben.tap("Send to the GM")
    gm.tap("Approve", gm.card("Tom Pike"))

    ana.sees("Rolls are only practice")
    ana.page.locator("#skill-sneak .roll").tap()
    ana.sees("practice", ana.tray)
    ana.inspect("Ana-practice")


def roll_and_buy(gm, ana, ben):
    gm.open("Start session 1")
    gm.confirm("Start session 1")
    ana.sees("Session 1 is live")

    ben.page.locator("#skill-rifles .roll").tap()
    expect(ben.page.locator("#skill-rifles .verdict")).to_be_visible()
    ben.tab("Stats")
    ben.page.locator("#stat-willpower .roll").tap()
    ben.sees("Tom Pike checks Willpower", ben.tray)
    ben.inspect("Ben-stats")

    ana.open("More for Pistols")
    ana.fill("Real die", 13)
    ana.tap("Roll")
    ana.sees("A d12 shows 1 to 12, not 13.", ana.dialog)
    expect(ana.page.get_by_label("Real die")).to_have_value("13")
    ana.fill("Real die", 6)
    ana.fill("Second d6", 5)
    ana.tap("Raise modifier")
    ana.confirm("Roll")
    # 11 + 5 + 1 is 17: 5 XP, of which the second spare point is the player's choice.
    ana.sees("5/18 XP", ana.page.locator("#skill-pistols"))
    ana.inspect("Ana-rolled")
    ana.tap("Agility +4, Perception +1", ana.tray)
    ana.sees("takes that roll's XP as Agility +4 and Perception +1", ana.tray)

    ana.open("More for Pistols")
    ana.tap("Buy rank 6")
    ana.sees("Pistols 6 costs 18 XP; you have 5.", ana.dialog)
    ana.inspect("Ana-refused")
    ana.fill("Real die", 12)
    ana.fill("modifier", 8)
    ana.confirm("Roll")
    ana.open("Buy or more for Pistols")
    ana.confirm("Buy rank 6")
    expect(ana.page.locator("#skill-pistols .value")).to_have_text("6")


def hurt_and_heal(gm, ana, ben):
    gm.gauge("harm", gm.card("Mara Reyes")).click()
    expect(gm.dialog).to_be_visible()
    gm.field("amount").fill("12")
    gm.field("lethal").check()
    ben.tab("Health")
    ben.open("Lose sanity")
    ben.field("amount").fill("4")
    ben.confirm("Lose sanity")
    # What Ben did has arrived meanwhile, and has not disturbed the GM's form.
    gm.sees("8/12", gm.gauge("sanity", gm.card("Tom Pike")))
    gm.inspect("gm-damage")
    gm.confirm("Damage")

    ana.sees("0/12", ana.gauge("harm"))
    ana.sees("6/12", ana.gauge("sanity"))
    ana.sees("Stay conscious")
    ana.inspect("Ana-owes")
    ana.open("Type")
    ana.field("dice").fill("2")
    ana.confirm("Roll")
    gm.sees("unconscious", gm.card("Mara Reyes"))
    gm.inspect("gm-screen")
    ana.tab("Health")
    ana.inspect("Ana-health")

    gm.tap("+1 hour")
    ana.sees("6/12", ana.gauge("harm"))
    ana.sees("12/12", ana.gauge("sanity"))
    ben.sees("12/12", ben.gauge("sanity"))


def place_free_xp(gm, ana, ben):
    gm.open("End session")
    gm.fill("Free XP for each character", 10)
    gm.dialog.get_by_label("Time freezes").check()
    gm.inspect("gm-end-session")
    gm.confirm("End session 1")

    ana.sees("10 free XP")
    ana.open("Place")
    expect(ana.dialog.get_by_label("Sneak")).to_have_count(0)
    ana.fill("Pistols", 7)
    ana.fill("Toughness", 3)
    ana.sees("0 left to place", ana.dialog)
    ana.inspect("Ana-free-xp")
    ana.confirm("Place")
    ana.sees("Rolls are only practice")

    unplaced = gm.page.locator("#unplaced")
    expect(unplaced).not_to_contain_text("Mara Reyes")
    gm.sees("Tom Pike", unplaced)
    gm.open("Start session 2")
    gm.sees("Tom Pike", gm.dialog)
    gm.inspect("gm-unplaced")
    gm.confirm("Close")
    gm.tap("Spread it for them")
    expect(unplaced).to_have_count(0)
    ben.sees("Rolls are only practice")


def heal_unattended(gm, ana):
    ana.sees("6/12", ana.gauge("harm"))
    gm.open("Pace…")
    gm.field("pace").fill("1440")
    gm.confirm("Set the pace")
    expect(ana.gauge("harm")).to_contain_text("12/12", timeout=60_000)


def read_the_log(gm, ben):
    gm.card("Mara Reyes").get_by_role("link").click()
    gm.sees("Pistols")
    gm.inspect("gm-sheet")
    gm.tap("Log")
    gm.sees("Mara Reyes buys Pistols 6 for 18 XP.")
    gm.inspect("gm-log")

    ben.tap("Back to the table")
    ben.inspect("Ben-home")
    ben.tap("Log")
    ben.sees(
        "Mara Reyes rolls Pistols: 11 on 2d6 (typed in) + 5 + 1 modifier = 17, a success. Modifier"
    )
    ben.sees("Mara Reyes takes 12 lethal damage.")
    expect(ben.main).not_to_contain_text("buys")
    expect(ben.main).not_to_contain_text("Mara Reyes loses")
    ben.inspect("Ben-log")
