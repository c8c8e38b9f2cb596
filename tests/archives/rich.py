"""A campaign with some of everything, made through the API. Words in capitals are private."""

import io
from types import SimpleNamespace

from PIL import Image

from tests.sessions.play import did, npc, undo_path
from tests.support.api import Game

PRIVATE = ("DIARY", "SELFIE", "FIRSTDRAFT", "TRUENAME", "BINNED", "SPOILER")
REDACTED = "It is ||3: a statue|| in [[Site 19]]. %%It moves.%%"


def png(colour):
    encoded = io.BytesIO()
    Image.new("RGB", (16, 16), colour).save(encoded, "PNG")
    return encoded.getvalue()


def a_roll(system):
    """An action and its body. In SCP d12 it earns XP, unless the die shows a 1."""
    if system == "scp-d12":
        return "roll", {"skill": "pistols", "modifier": 12}
    return "check", {"stat": "wisdom"}


def rich_campaign(gm, ana, ben, system="scp-d12", live=True):
    """Unless it is `live`, session 1 has just ended. Either way an encounter stops the clock."""
    game = Game(gm, ana, ben, system=system)
    made = SimpleNamespace(game=game, system=system)
    _cast(made, gm, ana, ben)
    game.start()
    _play(made, gm, ana, ben)
    _files(made, gm)
    _notes(made, ana, ben)
    _plans(made, gm, ana)
    game.end(**{"free_xp": 6} if system == "scp-d12" else {}, time="freeze")
    if live:
        game.start()
    action, body = a_roll(system)
    ana.act(made.reyes, action, **body, secrecy="blind")
    gm.act(made.pike, action, **body, secrecy="secret")
    asked = gm.act(made.pike, "call_roll", skill="throwing")["character"]["calls"][0]
    ben.act(made.pike, "answer", call=asked["id"])
    gm.act(made.reyes, "call_roll", skill="throwing", sanity=2)
    fighters = [each["id"] for each in (made.reyes, made.pike, made.lurker, made.guard)]
    fight = gm.post(f"{game.path}encounters/", characters=fighters)
    gm.post(f"encounters/{fight['id']}/next/")
    return made


def _cast(made, gm, ana, ben):
    game = made.game
    build = {"skills": {"pistols": 5}} if made.system == "scp-d12" else {"trained": ["listen"]}
    made.reyes, made.pike = game.character(ana, **build), game.character(name="Pike", **build)
    gm.act(made.pike, "hand_over", player=ben.name)
    made.lurker = npc(game, "Lurker")
    made.guard = npc(game, "Guard", hidden=False, description="Tall, and très calme.")
    made.fallen = game.character(name="Okafor")
    ben.post(f"{game.path}characters/", name="Understudy", ready=False)
    ana.upload(f"characters/{made.reyes['id']}/portrait/", "me.png", png("red"))
    gm.upload(f"characters/{made.guard['id']}/portrait/", "guard.png", png("grey"))
    gm.act(made.guard, "copy", count=2)
    ana.patch(f"characters/{made.reyes['id']}/", biography="Born in Łódź.", notes="Owes Pike.")
    gm.patch(f"characters/{made.reyes['id']}/", gm_notes="Is a replica.")
    gm.act(made.reyes, "clearance", level=2)


def _play(made, gm, ana, ben):
    game, (action, body) = made.game, a_roll(made.system)
    ana.act(made.reyes, action, **body, dice=[6])
    made.old_entry = did(ana, made.reyes, "add_item", name="Rope")
    gm.act(made.reyes, "damage", amount=3)
    gm.post(undo_path(did(gm, made.pike, "damage", amount=2)))
    gm.act(made.pike, "sanity_damage", amount=4)
    if made.system == "scp-d12":
        gm.act(made.reyes, "give", listing="Ballistic vest")
        gm.act(made.reyes, "add_effect", name="Serum", secret={"note": "A placebo.", "all": -1})
        gm.act(made.pike, "trauma", quirk="Counts doors", losses={"composure": 1})
    else:
        gm.act(made.reyes, "add_ritual", name="Elder sign", checks=2)
    gm.act(made.fallen, "kill", cause="Blinked")
    gone = npc(game, "Extra")
    fight = gm.post(f"{game.path}encounters/", characters=[gone["id"], made.reyes["id"]])
    gm.post(f"encounters/{fight['id']}/end/")
    gm.call("DELETE", f"characters/{gone['id']}/")
    game.advance(70)
    ana.post(f"{game.path}messages/", text="The code is 12345678901234567890.")
    ana.post(f"{game.path}messages/", text="Trust nobody.", to=ben.name)
    ben.post(f"{game.path}dice/", expression="2d6+3")
    for name in ("Weather", "Scrapped"):
        table = gm.post(f"{game.path}tables/", name=name, text="1-3 Fog\n4-6 Rain")
        gm.post(f"{game.path}tables/{table['id']}/roll/")
    gm.call("DELETE", f"{game.path}tables/{table['id']}/")


def _files(made, gm):
    files, uploads = f"{made.game.path}files/", f"{made.game.path}uploads/"
    made.map = gm.upload(uploads, "map.png", png("green"))
    report = gm.upload(uploads, "report.pdf", b"%PDF-1.4 A report")
    scrapped = gm.upload(uploads, "old.txt", b"An old list")
    made.file = gm.post(files, title="SCP-173", body=scrapped["markdown"], audience="table")
    body = f"{REDACTED}\n\n{made.map['markdown']} {report['markdown']}"
    gm.patch(f"files/{made.file['id']}/", body=body, tags=["euclid"], aliases=["Peanut"])
    gm.call("DELETE", f"uploads/{scrapped['id']}/")
    made.plot = gm.upload(uploads, "plot.png", png("black"))
    site = gm.post(files, title="Site 19", kind="place", body=made.plot["markdown"])
    gm.post(files, title="Orders", body="For Reyes alone.", audience="players", readers=["ana"])
    gm.call("DELETE", f"files/{gm.post(files, title='A bad idea')['id']}/")
    letter = gm.post(files, title="A letter", body=f"From [[{site['title']}]].")
    gm.post(f"{made.game.path}handouts/", file=letter["id"], to=["ana"])
    gm.post(f"{made.game.path}handouts/", picture=made.map["id"], caption="The map")


def _notes(made, ana, ben):
    files, uploads = f"{made.game.path}files/", f"{made.game.path}uploads/"
    made.selfie = ana.upload(uploads, "SELFIE.png", png("pink"))
    ana.upload(uploads, "unused.txt", b"More of my DIARY")
    ana.post(files, title="My DIARY", body=f"Dear DIARY. {made.selfie['markdown']}")
    made.sketch = ana.upload(uploads, "SPOILER.png", png("white"))
    note = ana.post(files, title="Theories", body="A FIRSTDRAFT", aliases=["TRUENAME"])
    body = f"It is the janitor. {made.sketch['markdown']}"
    ana.patch(f"files/{note['id']}/", body=body, audience="table")
    regretted = ben.post(files, title="BINNED", audience="table")
    ben.call("DELETE", f"files/{regretted['id']}/")


def _plans(made, gm, ana):
    sessions = f"{made.game.path}sessions/"
    plan = {"starts_at": "2090-05-01T19:00:00Z", "place": "Ana's", "prep": "Bring the statue."}
    planned = gm.post(sessions, title="The breach", **plan)
    ana.post(f"sessions/{planned['id']}/answer/", answer="yes")
    gm.call("DELETE", f"sessions/{gm.post(sessions, title='Called off', **plan)['id']}/")
    made.invite = gm.post(f"{made.game.path}invites/", role="gm")["code"]
