"""Bad connections, clumsy thumbs and keyboards."""

from playwright.sync_api import expect

from tests.live.screens import LAPTOP, PHONE


def rolls(game):
    return sum(entry["action"] == "roll" for entry in game.log())


def test_a_phone_acts_once_catches_up_and_keeps_its_sheet(table, embedded):
    game, gm, ana, ben = table("scp-d12")
    reyes = game.character(ana)
    ana.visit_sheet(reyes)
    tap_twice(game, ana)
    lose_the_reply(game, ana)
    lose_the_network(game, ana, reyes)
    play_by_keyboard(game, gm, reyes)

    ben.visit(game.path)
    ben.sees("Reyes")
    game.gm.call("DELETE", f"members/{game.member_id(ben)}/")
    ben.sees("No such file")

    read_offline(embedded, ana, reyes)


def tap_twice(game, ana):
    ana.page.locator("#skill-sneak .roll").dblclick(delay=50)
    ana.sees("rolls Sneak", ana.tray)
    assert rolls(game) == 1


def lose_the_reply(game, ana):
    def arrive_unanswered(route):
        route.fetch()
        route.abort()

    ana.context.route("**/roll/", arrive_unanswered, times=1)
    ana.page.locator("#skill-traps .roll").tap()
    ana.sees("The server did not answer", ana.tray)
    ana.page.locator("#skill-traps .roll").tap()
    ana.sees("rolls Traps", ana.tray)
    assert rolls(game) == 2


def lose_the_network(game, ana, reyes):
    ana.context.set_offline(True)
    expect(ana.page.locator("#offline")).to_be_visible()
    game.gm.act(reyes, "damage", amount=5)
    ana.context.set_offline(False)
    ana.sees("7/12", ana.gauge("harm"))
    expect(ana.page.locator("#offline")).to_be_hidden()
    expect(ana.page.locator(".log .did-damage")).to_have_count(1)


def play_by_keyboard(game, gm, reyes):
    gm.visit_sheet(reyes)
    keys = gm.page.keyboard
    for _ in range(15):
        keys.press("Tab")
        if gm.page.locator(".gauge.harm:focus").count():
            break
    keys.press("Enter")
    expect(gm.field("amount")).to_be_focused()
    keys.type("1\n")
    gm.sees("6/12", gm.gauge("harm"))
    expect(gm.gauge("harm")).to_be_focused()


def read_offline(site, ana, reyes):
    """Browsers treat localhost as they treat HTTPS."""
    ana.sees("6/12", ana.gauge("harm"))
    assert ana.context.new_cdp_session(ana.page).send("Page.getAppManifest")["errors"] == []
    site.stop()
    ana.visit("")
    ana.sees("as you last saw it", ana.page.locator("#offline"))
    ana.sees("6/12", ana.gauge("harm"))
    expect(ana.page.locator("#skill-sneak .roll")).to_be_disabled()
    ana.inspect("Ana-offline")

    site.serve(port=site.port)
    expect(ana.page.locator("#skill-sneak .roll")).to_be_enabled()
    ana.visit("account/")
    ana.tap("Sign out")
    ana.sees("Sign in")
    ana.inspect("Ana-sign-in")
    assert ana.page.evaluate("caches.has('sheets')") is False


def test_a_slow_answer_holds_up_nothing_else(night):
    ana, held = night.ana, []
    ana.context.route("**/actions/roll/", lambda route: held.append(route))
    for _ in range(2):
        ana.page.locator("#skill-pistols .roll").tap()
        ana.page.wait_for_timeout(400)
    ana.open("More for Rifles")
    [request] = held
    request.continue_()
    ana.sees("rolls Pistols", ana.tray)
    expect(ana.dialog).to_be_visible()
    assert rolls(night.game) == 1


def test_a_slow_answer_spares_the_next_message(night):
    gm, held = night.gm, []
    gm.context.route("**/say/", lambda route: held.append(route))
    box = gm.page.locator("#chat input")
    box.press_sequentially("Run.\nNot that way")
    [request] = held
    request.continue_()
    gm.sees("Run.", gm.page.locator(".log"))
    expect(box).to_have_value("Not that way")


def test_a_verdict_leaves_its_rows_xp_in_sight_and_moves_nothing(night):
    ana = night.ana
    for size in (PHONE, LAPTOP):
        ana.page.set_viewport_size(size)
        for skill in ("pistols", "sneak"):
            row = ana.page.locator(f"#skill-{skill}")
            height = row.bounding_box()["height"]
            row.locator(".roll").tap()
            verdict = row.locator(".verdict").bounding_box()
            assert verdict["y"] + verdict["height"] <= row.locator(".xp").bounding_box()["y"]
            assert row.bounding_box()["height"] == height
        ana.inspect(f"Ana-verdict-{size['width']}")


def test_the_gms_other_pages_suit_a_phone(night, screen):
    game, gm = night.game, night.gm
    game.gm.post(f"{game.path}invites/")
    npc = game.character(name="Wolfeschlegelsteinhausenbergerdorff" * 2, kind="npc")
    gm.page.set_viewport_size(PHONE)
    in_campaign = ["characters/", "characters/new/", "library/", "log/", "people/", "settings/"]
    in_campaign += ["files/", "files/new/?kind=anomaly", "sessions/", "tables/trauma/"]
    others = ["", "accounts/", "nowhere/", f"characters/{npc['id']}/"]
    for number, path in enumerate([*(game.path + page for page in in_campaign), *others]):
        gm.visit(path)
        gm.inspect(f"gm-phone-{number}")
    gm.tab("Health")
    gm.inspect("gm-phone-tools")

    gm.visit(f"{game.path}sessions/")
    gm.open("Plan a session")
    gm.inspect("gm-phone-plan")

    gm.visit("accounts/")
    gm.open("Reset link for Ben")
    gm.inspect("gm-phone-reset-link")
    ben = screen("Ben", phone=True)
    ben.page.goto(gm.page.get_by_label("Link", exact=True).input_value())
    ben.sees("Choose a password for Ben")
    ben.inspect("Ben-reset")


def test_the_editor_bears_a_keyboard_a_proxy_and_a_lost_connection(night):
    gm = night.gm
    gm.visit(f"{night.game.path}files/new/")
    gm.page.get_by_role("button", name="GM only").press("Tab")
    expect(gm.page.locator("label:has(#attach)")).to_have_css("outline-style", "solid")

    refusal = {"status": 413, "content_type": "text/html", "body": "<h1>Too large</h1>"}
    gm.context.route("**/uploads/", lambda route: route.fulfill(**refusal))
    map_file = {"name": "map.txt", "mimeType": "text/plain", "buffer": b"North."}
    gm.page.locator("#attach").set_input_files(map_file)
    expect(gm.page.locator("#editor .errors")).to_have_text("map.txt: The server did not take it.")

    gm.field("body").fill("[[Ma")
    gm.sees("Mara Reyes", gm.page.locator("#names"))
    gm.context.route(lambda url: "?q=" in url, lambda route: route.abort())
    gm.field("body").press("x")
    expect(gm.page.locator("#names")).to_be_empty()
