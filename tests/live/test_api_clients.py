"""What someone writing a program meets: the docs, the example, and a generated client."""

import html
import importlib
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.live.screens import SIDEWAYS
from tests.live.test_streams import listening
from tests.support.api import Caller, Game
from tests.support.discord import URLS, Discord, answers
from tests.support.services import eventually, program
from tests.support.site import Site
from tests.support.zips import unzipped

DICE_BOT = Path(__file__).parents[2] / "docs/examples/dice_bot.py"


@pytest.fixture(scope="module")
def discord():
    with Discord() as mock:
        yield mock


@pytest.fixture(scope="module")
def server(tmp_path_factory, discord):
    site = Site(tmp_path_factory.mktemp("site"))
    discord.stand_in_for(site)
    site.serve()
    yield site
    site.stop()
    assert "Traceback" not in site.output, site.output


@pytest.fixture(scope="module")
def gwen(server):
    return server.add_user("Gwen")


@pytest.fixture(scope="module")
def ana(server):
    return server.add_user("Ana")


def test_revoking_a_token_ends_its_stream_and_no_other(gwen):
    game, made = Game(gwen), gwen.post("me/tokens/", name="Overlay", read_only=True)
    overlay = Caller("Gwen", made["token"], gwen.http)
    with listening(overlay, game) as revoked, listening(gwen, game) as kept:
        gwen.call("DELETE", f"me/tokens/{made['id']}/")
        gwen.post(f"{game.path}messages/", text="Afterwards")
        assert list(revoked) == []
        assert next(kept)["text"] == "Gwen: Afterwards"


@pytest.mark.parametrize(("system", "action"), [("scp-d12", "roll"), ("cthulhu-lite", "check")])
def test_the_example_bot_rolls_on_a_command(server, gwen, ana, tmp_path, system, action):
    game, output = Game(gwen, ana, system=system), tmp_path / "output"
    hero, skill = game.character(ana), "sneak" if system == "scp-d12" else "listen"
    token = gwen.post("me/tokens/", name="Dice bot", campaign=game.id)["token"]
    with output.open("w") as file:
        command = [sys.executable, DICE_BOT, server.url, game.id]
        bot = subprocess.Popen(command, env=os.environ | {"BLACKFILE_TOKEN": token}, stdout=file)
    try:
        eventually(lambda: "Listening." in output.read_text())
        for text in ("Hello", f"!roll {skill}", "!roll basketry"):
            ana.post(f"{game.path}messages/", text=text)
        eventually(lambda: "Gwen (to Ana)" in game.log(ana)[-1]["text"])
    finally:
        bot.kill()
        bot.wait()
    (roll,) = ana.get(f"{game.path}log/?action={action}")["results"]
    assert roll["character"] == hero["id"]
    assert output.read_text().splitlines() == ["Listening.", roll["text"]]
    assert "basketry" in game.log(ana)[-1]["text"]


def test_a_generated_client_plays_a_session(server, gwen, tmp_path, monkeypatch):
    (tmp_path / "schema.json").write_bytes(gwen.http.get("/api/v1/schema/").content)
    (tmp_path / "config.yml").write_text("post_hooks: []")
    generated = subprocess.run(
        [
            *(sys.executable, "-m", "openapi_python_client", "generate", "--fail-on-warning"),
            *("--path", tmp_path / "schema.json", "--config", tmp_path / "config.yml"),
            *("--meta", "none", "--output-path", tmp_path / "generated"),
        ],
        capture_output=True,
        text=True,
    )
    assert generated.returncode == 0, generated.stdout + generated.stderr
    monkeypatch.syspath_prepend(tmp_path)
    models = importlib.import_module("generated.models")
    client = importlib.import_module("generated").AuthenticatedClient(server.url, gwen.token)

    def call(operation, *ids, **arguments):
        module = importlib.import_module(f"generated.api.{operation.split('_')[0]}.{operation}")
        return module.sync(*ids, client=client, **arguments)

    new = models.NewCampaign(name="Site 19", system=models.NewCampaignSystem.SCP_D12)
    campaign = call("campaigns_create", body=new)
    build = models.NewScpSheet(
        name="Reyes", skills=models.NewScpSheetSkills.from_dict({"pistols": 5})
    )
    hero = call("campaigns_characters_create", campaign.id, body=build)
    assert (type(hero), hero.hp.current) == (models.ScpSheet, 12)
    session = call("campaigns_sessions_create", campaign.id, body=models.Plan(title="A night"))
    assert call("sessions_start_create", session.id, body=models.Start()).status == "live"

    def act(action, body, **headers):
        return call(f"characters_actions_{action}_create", hero.id, body=body, **headers)

    rolled = act("roll", models.RollBody(skill="pistols", dice=[10])).entry.result
    assert (rolled.total, rolled.success, rolled.xp) == (15, True, 3)
    for _ in range(2):
        hurt = act("damage", models.Damage(amount=3), idempotency_key="one shot")
    assert (type(hurt), hurt.character.hp.current) == (models.ScpSheetDamageDone, 9)
    assert act("buy", models.BuyBody(skill="pistols")).errors[0].code == "not_enough_xp"
    assert call("sessions_end_create", session.id, body=models.End(free_xp=5)).status == "ended"

    rolls = call("campaigns_log_retrieve", campaign.id, action="roll").results
    assert [entry.character for entry in rolls] == [hero.id]
    assert unzipped(call("campaigns_export_retrieve", campaign.id).payload.read())

    new = models.NewCampaign(name="Arkham", system=models.NewCampaignSystem.CTHULHU_LITE)
    campaign = call("campaigns_create", body=new)
    hero = call("campaigns_characters_create", campaign.id, body=models.NewLiteSheet(name="Pike"))
    checked = act("check", models.LiteCheck(skill="listen", dice=[1]))
    assert (type(hero), checked.entry.result.dice) == (models.LiteSheet, [1])


def test_the_docs_are_self_contained_and_can_be_tried(server, gwen, screen):
    for size, reader in [("phone", screen("Gwen", phone=True)), ("laptop", screen("Gwen"))]:
        page, fetched = reader.page, []
        page.on("request", lambda request, fetched=fetched: fetched.append(request.url))
        page.goto(f"{server.url}/api/v1/docs/")
        page.get_by_role("button", name="Authorize").click()
        page.locator(".modal-ux input").fill(gwen.token)
        page.get_by_role("button", name="Apply credentials").click()
        page.locator(".modal-ux .btn-done").click()
        page.locator(".opblock-tag[data-tag=me]").click()
        page.locator("#operations-me-me_retrieve .opblock-summary-control").click()
        page.get_by_role("button", name="Try it out").click()
        page.get_by_role("button", name="Execute").click()
        expect(page.locator(".live-responses-table")).to_contain_text('"username": "Gwen"')
        page.locator(".opblock-tag[data-tag=characters]").click()
        page.locator("[id$=actions_roll_create] .opblock-summary-control").click()
        expect(page.locator("[id$=actions_roll_create]")).to_contain_text('"skill"')
        if reader.screenshots:
            page.screenshot(path=f"{reader.screenshots}/api-docs-{size}.png")
        assert not page.evaluate(SIDEWAYS)
        assert [url for url in fetched if not url.startswith((server.url, "data:", "blob:"))] == []


def test_the_quick_start_rolls(server, gwen):
    scp, lite = Game(gwen), Game(gwen, system="cthulhu-lite")
    page = gwen.http.get("/api/v1/docs/").text
    setup, finding, rolling, hearing = map(
        html.unescape, re.findall(r"<pre.*?>(.*?)<", page, re.DOTALL)
    )

    def run(commands, game, character=""):
        script = f"{setup.replace('bf_…', gwen.token)}\n{commands}"
        script = script.replace("CAMPAIGN", game.id).replace("CHARACTER", character)
        return subprocess.run(["bash", "-c", script], capture_output=True, text=True).stdout

    program("curl")
    for game, command in zip((scp, lite), rolling.splitlines(), strict=True):
        hero = game.character()
        assert all(each in run(finding, game) for each in (game.id, hero["id"]))
        assert json.loads(run(command, game, hero["id"]))["entry"]["text"].startswith("Reyes")
    assert run(f"{hearing} --max-time 2", scp).startswith("retry:")


@pytest.mark.parametrize("size", ["phone", "laptop"])
def test_the_token_and_discord_pages(server, gwen, discord, screen, size):
    game, gm = Game(gwen), screen("Gwen", phone=size == "phone")
    gm.sign_in(server.url)
    gm.sees("Your campaigns")
    gm.visit("account/tokens/")
    gm.open("Make a token")
    gm.field("name").fill(f"Bot for a {size}")
    gm.field("campaign").select_option(game.id)
    gm.inspect(f"token-new-{size}")
    gm.tap("Make a token")
    bot = Caller("Gwen", gm.dialog.get_by_label("Token", exact=True).input_value(), gwen.http)
    assert [each["id"] for each in bot.get("campaigns/")["results"]] == [game.id]
    gm.inspect(f"token-shown-{size}")
    gm.confirm("Close")
    gm.sees(f"Bot for a {size}")
    gm.inspect(f"tokens-{size}")
    gm.tap(f"Revoke Bot for a {size}")
    gm.sees("no longer works", gm.page.locator("body"))
    assert bot.refused("GET", "me/").status == 401

    gm.visit(f"{game.path}webhooks/")
    table, secrets = (gm.page.locator(f"#webhook-{audience}") for audience in ("table", "gm"))
    gm.open("Connect a channel", table)
    gm.field("url").fill(URLS["table"])
    gm.confirm("Connect")
    gm.sees("Last delivered", table)
    discord.upcoming.append(answers(404))
    gm.open("Connect a channel", secrets)
    gm.field("url").fill(URLS["gm"])
    gm.confirm("Connect")
    gm.sees("Discord answered 404", secrets)
    gm.inspect(f"discord-{size}", full_page=True)
    gm.tap("Try again now")
    gm.sees("Last delivered", secrets)
