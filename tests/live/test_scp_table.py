"""Running SCP d12 from the pages, with a GM and two players connected at once."""

from playwright.sync_api import expect

from tests.live.screens import PHONE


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
    ana.confirm("Roll")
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
    ana.fill("Real die", 6)
    ana.fill("Second d6", 6)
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


def test_a_monster_strikes_and_gear_changes_hands(night):
    game, gm = night.game, night.gm
    pillar = game.character(name="The Pillar", kind="npc", skills={"melee_power": 5})
    for gift in ("Ballistic vest", "First-aid kit", "Grenade", "The passenger"):
        game.gm.act(night.reyes, "give", listing=gift)
    game.gm.post(f"{game.path}encounters/", characters=[pillar["id"], night.reyes["id"]])
    strike_twice(gm, night.ana, gm.page.locator(f"#combatant-{pillar['id']}"))
    bleed_and_learn(gm, night.ana)
    use_pass_and_loot(night)


def strike_twice(gm, ana, pillar):
    gm.open("Attack", pillar)
    gm.field("target").select_option("Mara Reyes")
    gm.field("weapon.skill").select_option("Melee power")
    gm.field("weapon.damage").fill("3")
    gm.fill("Real die", 9)
    gm.confirm("Attack")
    gm.sees("The Pillar hit Mara Reyes for 3", gm.page.locator("#waiting"))
    gm.inspect("gm-npc-hit")
    gm.fill("Another amount", 5)
    gm.tap("Dismiss")
    gm.sees("The hit on Mara Reyes does no damage.", gm.tray)
    ana.sees("12/16", ana.gauge("harm"))

    gm.open("Attack", pillar)
    gm.field("target").select_option("Mara Reyes")
    gm.fill("Real die", 9)
    gm.inspect("gm-kept-attack")
    gm.confirm("Attack")
    gm.tap("Confirm")
    ana.sees("9/16", ana.gauge("harm"))


def bleed_and_learn(gm, ana):
    gm.tap("All")
    gm.open("Condition…")
    gm.tap("Raise Bleeding: Damage each round")
    gm.inspect("gm-conditions")
    gm.confirm("Set: Bleeding")
    gm.sees("Tom Pike is now bleeding, for 1 damage a round.", gm.tray)
    ana.tab("Health")
    ana.sees("None returns while bleeding")
    ana.inspect("Ana-bleeding")
    gm.open("Condition…")
    gm.confirm("Clear: Bleeding")
    gm.sees("Tom Pike is no longer bleeding.", gm.tray)

    gm.open("Give…")
    gm.inspect("gm-give")
    gm.tap("Invent a skill")
    gm.field("body.name").fill("Reality bending")
    for slot, stat in enumerate(("Willpower", "Willpower", "Wisdom")):
        gm.field("body.formula").nth(slot).select_option(stat)
    gm.inspect("gm-invent")
    gm.confirm("Invent a skill")
    gm.sees("Mara Reyes learns Reality bending", gm.tray)


def use_pass_and_loot(night):
    gm, ana, ben = night.gm, night.ana, night.ben
    ana.tab("Gear")
    ana.inspect("Ana-gear-in-a-fight")
    ana.tap("Use up: First-aid kit")
    ana.sees("uses First-aid kit, and has none left", ana.tray)
    ana.open("Pass Grenade")
    ana.field("to").select_option("Tom Pike")
    ana.inspect("Ana-pass")
    ana.confirm("Pass it on")
    ben.tab("Gear")
    ben.open("×1: count or drop Grenade")
    ben.inspect("Ben-count")
    ben.confirm("Drop it")
    ben.sees("Nothing is carried.")

    night.game.gm.act(night.reyes, "kill")
    ana.sees("This file is closed")
    ana.inspect("Ana-dead")
    gm.visit_sheet(night.reyes)
    gm.inspect("gm-dead-sheet", full_page=True)
    gm.open("Take Ballistic vest")
    gm.field("to").select_option("Tom Pike")
    gm.confirm("Pass it on")
    ben.tap("Equip")
    ben.sees("12/16", ben.gauge("harm"))
    ben.inspect("Ben-in-a-vest")
