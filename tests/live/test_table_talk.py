"""What reaches a player who is looking elsewhere, and finding one's way in long lists."""

from playwright.sync_api import expect

from tests.live.screens import PHONE


def test_a_whisper_a_blow_and_a_call_reach_a_player_on_any_page(night):
    game, ana, ben = night.game, night.ana, night.ben
    ben.visit(game.path)
    for player in (ana, ben):
        # The making of their character is marked by the first refresh, and is not told.
        expect(player.page.locator("#overlay [data-news]").first).to_be_attached()
        expect(player.tray).to_be_empty()
    ana.open("More for Sneak")
    game.gm.post(f"{game.path}messages/", text="Behind you.", to="Ana")
    whispered = ana.page.locator("body.whispered")
    expect(whispered).to_have_count(1)
    expect(ana.tray).to_be_empty()
    ana.tap("Close")
    ana.sees("Gwen (to Ana): Behind you.", ana.tray)
    ana.inspect("news-whisper")
    ana.visit(f"{game.path}files/new/")
    expect(whispered).to_have_count(1)
    game.gm.act(night.reyes, "damage", amount=1)
    ana.sees("takes 1 damage", ana.tray)
    notice, save = (each.bounding_box() for each in (ana.tray, ana.page.locator("#save")))
    assert notice["y"] + notice["height"] <= save["y"]
    ana.inspect("news-in-the-editor")
    ana.visit_sheet(night.reyes)
    expect(whispered).to_have_count(1)
    ana.tab("Log")
    expect(whispered).to_have_count(0)

    game.gm.act(night.pike, "damage", amount=3)
    ben.sees("Tom Pike takes 3 damage", ben.tray)
    expect(ben.tray).not_to_contain_text("Behind you")
    game.gm.act(night.pike, "call_roll", skill="sneak")
    ben.sees("Roll called", ben.page.locator("#mine"))
    ben.inspect("news-call")


def test_the_gm_works_around_the_dead_and_narrows_long_lists(night):
    game, gm = night.game, night.gm
    game.character(name="Guard", kind="npc", count=20)
    game.character(name="The Porter", kind="npc")
    gm.open("Open an encounter")
    gm.fill("Show only names with", "port")
    expect(gm.dialog.get_by_role("checkbox")).to_have_count(3)
    gm.dialog.get_by_label("The Porter").check()
    gm.inspect("narrowed")
    gm.confirm("Open an encounter")

    game.gm.act(night.pike, "kill")
    gm.sees("dead", gm.card("Tom Pike"))
    gm.tap("All")
    gm.field("body.amount").fill("2")
    gm.tap("Hurt")
    gm.sees("10/12", gm.card("Mara Reyes"))
    gm.inspect("a-death")
    night.ben.sees("Build another")
    night.ben.inspect("a-closed-file")

    gm.open("End session")
    gm.fill("Days", 2)
    expect(gm.dialog.get_by_label("Time skips ahead")).to_be_checked()

    night.ana.visit(f"{game.path}log/")
    night.ana.page.get_by_label("About whom").select_option(label="Tom Pike")
    expect(night.ana.page.locator(".log .did-damage")).to_have_count(0)
    night.ana.sees("Tom Pike dies")
    night.ana.inspect("log-filtered")
    night.ana.visit(f"{game.path}search/?q=pik")
    expect(night.ana.page.locator("mark").first).to_have_text("Pike")
    night.ana.inspect("search-marked")


def test_what_waits_leaves_room_for_the_log(night):
    game, gm, ana = night.game, night.gm, night.ana
    party = [night.reyes["id"], night.pike["id"]]
    game.gm.post(f"{game.path}actions/call_roll/", characters=party, body={"skill": "sneak"})
    for agent in (night.reyes, night.pike):
        game.gm.act(agent, "roll", skill="lying", secrecy="blind")
    gm.sees("Reveal all")
    expect(gm.page.locator(".log > li").first).to_be_in_viewport()
    gm.inspect("waiting")
    gm.tap("Reveal all")
    ana.tab("Log")
    ana.sees("Revealed: Tom Pike rolls Lying")
    ana.sees("Revealed: Mara Reyes rolls Lying")

    ana.field("text").fill("1d1+1")
    ana.field("text").press("Enter")
    gm.sees("Ana rolls 1d1 + 1")
    expect(ana.field("text")).to_be_empty()
    ana.inspect("rolled-by-enter")
    gm.page.set_viewport_size(PHONE)
    game.end()
    gm.sees("Last time")
    gm.inspect("gm-phone-between")
