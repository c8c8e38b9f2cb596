"""Two nights of play with every kind of secret planted. What the table sees is the same in every
world. `secret` and `either` vary a secret, and an `aside` adds one that other worlds lack."""

from django.contrib.auth.tokens import default_token_generator
from django.utils.http import urlsafe_base64_encode

from campaign.models import Webhook
from casefiles.tasks import import_vault
from casefiles.text.redaction import redact
from sessions.tasks import grant_awards
from tests.characters.pictures import picture
from tests.secrecy.people import ANA, GM, GM_AND_ANA, NOBODY
from tests.support.api import Game
from tests.support.zips import zipped

SCP, LITE = "scp-d12", "cthulhu-lite"
SKILL = {SCP: ("roll", "sneak"), LITE: ("check", "stealth")}
FORMULA = ["wisdom", "wisdom", "agility"]
WEAPON = {SCP: "service_pistol", LITE: "cheap_handgun"}
BEN = frozenset({"ben"})
GM_AND_BEN = GM | BEN


def discord_url(number):
    return f"https://discord.com/api/webhooks/{number}{'0' * 17}/{'t' * 68}"


def tell(world):
    for chapter in (
        gather,
        cast,
        private_lives,
        npcs,
        effects,
        gm_tools,
        files,
        notes,
        handouts,
        first_night,
        second_night,
        elsewhere,
    ):
        chapter(world)


def roll(world, who, character, **body):
    action, skill = SKILL[world.system]
    return who.act(character, action, skill=skill, **body)


def gather(w):
    w.gm = w.person("gm", is_admin=True)
    w.ana, w.ben, w.removed, w.outsider = map(w.person, ("ana", "ben", "removed", "outsider"))
    w.game = Game(w.gm, w.ana, w.ben, w.removed, system=w.system)
    w.path = w.game.path
    w.name("campaign.ours", w.game.id)
    w.name("member.ana", w.game.member_id(w.ana))
    w.name("user.ana", w.ana.user.pk)
    w.name("reset.user", urlsafe_base64_encode(w.ana.user.pk.encode()))
    w.name("reset.token", default_token_generator.make_token(w.ana.user))
    for who in (w.gm, w.ana, w.ben, w.removed):
        w.streams.open(who, w.game.id, w.sign_ins[who.name])
        link = who.post("me/calendar/")["url"]
        w.name(f"calendar.{who.name}", link.rpartition("/")[2].removesuffix(".ics"))
    w.gm.call("PUT", f"{w.path}webhooks/table/", {"url": discord_url(1)})


def cast(w):
    w.hero = w.name("character.hero", w.game.character(w.ana, "Reyes"))
    w.friend = w.name("character.friend", w.game.character(w.ben, "Okafor"))
    w.orphan = w.name("character.orphan", w.game.character(w.removed, "Vance"))
    fallen = w.name("character.fallen", w.game.character(w.ben, "Marsh"))
    w.gm.patch(f"characters/{fallen['id']}/", biography=w.secret(GM_AND_BEN))
    w.gm.act(fallen, "kill", cause="The well")
    draft = w.ana.post(f"{w.path}characters/", name="Understudy")
    w.name("character.draft", draft)
    w.ana.upload(f"characters/{w.hero['id']}/portrait/", "me.png", picture())
    w.gm.act(w.hero, "give", listing=WEAPON[w.system])
    w.gm.act(w.hero, "clearance", level=2)


def private_lives(w):
    stat = "charm" if w.system == SCP else "charisma"
    for who, character in ((w.ana, w.hero), (w.ben, w.friend)):
        theirs, at = GM | {who.name}, f"characters/{character['id']}/"
        who.patch(at, biography=w.secret(theirs), notes=w.secret(theirs))
        w.gm.patch(at, gm_notes=w.secret(GM))
        w.gm.act(character, "edit", stats={stat: w.either(theirs, 6, 8)})
        w.gm.act(character, "sanity_damage", amount=w.either(theirs, 1, 3))
        who.act(character, "add_item", name=w.secret(theirs), quantity=w.either(theirs, 1, 20))
        whisper = who.post(f"{w.path}messages/", text=w.secret(theirs), to="gm")
        w.name(f"entry.whisper_of_{who.name}", whisper, theirs)
        w.gm.post(f"{w.path}messages/", text=w.secret(theirs), to=who.name)
        with w.dice_showing(w.either(theirs, 2, 11)):
            who.post(f"{w.path}dice/", expression="1d12", to="gm")
            roll(w, who, character, secrecy="private")
        token = who.post("me/tokens/", name=w.secret({who.name}))
        w.name(f"token.{who.name}", token, {who.name})
        if w.differs(theirs):
            with w.aside():
                who.post(f"{w.path}messages/", text="One more thing", to="gm")
                who.act(character, "add_item", name="A second diary")
                who.patch(at, notes=f"{w.secret(theirs)} [[The Well]]")
        if w.system == SCP:
            w.gm.act(
                character,
                "adjust_xp",
                skill="rifles",
                amount=w.either(theirs, 1, 9),
                reason=w.secret(theirs),
            )
            w.gm.act(
                character,
                "add_effect",
                name=w.secret(theirs),
                minutes=w.either(theirs, 5, 500),
                stats={"charm": 1},
            )
            w.gm.act(
                character,
                "trauma",
                quirk=w.secret(theirs),
                losses={"charm": w.either(theirs, 1, 2)},
            )
        else:
            w.gm.act(character, "add_power", name=w.secret(theirs))
    w.gm.act(w.friend, "clearance", level=w.either(GM_AND_BEN, 0, 1))


def npcs(w):
    def numbers(first, other):
        amount = w.either(GM, first, other)
        if w.system == SCP:
            return {
                "max_hp": 10 * amount,
                "stats": {"agility": amount},
                "skills": {"sneak": amount},
            }
        return {"stats": {"dexterity": 10 + amount, "wisdom": 10 + amount}}

    w.warden = w.game.character(name="Warden", kind="npc", description="Tall", **numbers(6, 8))
    w.name("character.warden", w.warden)
    w.gm.patch(f"characters/{w.warden['id']}/", gm_notes=w.secret(GM), biography=w.secret(GM))
    w.gm.act(w.warden, "add_item", name=w.secret(GM))
    w.gm.act(w.warden, "reveal")
    w.lurker = w.game.character(
        name=w.secret(GM), kind="npc", description=w.secret(GM), **numbers(1, 9)
    )
    w.name("character.lurker", w.lurker, GM)
    face = picture(side=w.either(GM, 32, 48))
    w.gm.upload(f"characters/{w.lurker['id']}/portrait/", "it.png", face)
    w.unseen = [w.lurker]
    if w.differs(GM):
        with w.aside():
            # One shares a name with a character, and one with a link that leads nowhere.
            w.unseen += [w.game.character(name=name, kind="npc") for name in ("Reyes", "Cellar")]
            w.gm.act(w.game.character(name="Stillborn", kind="npc"), "kill")
            w.gm.act(w.warden, "add_item", name="A second key")


def effects(w):
    if w.system != SCP:
        return
    curse = {"note": w.secret(GM), "skills": {"sneak": w.either(GM, -1, -3)}}
    w.gm.act(w.hero, "add_effect", name=w.secret(GM), secret=curse)
    w.name("effect.hidden", w.gm.sheet(w.hero)["effects"][-1], GM)
    price = {"note": w.secret(GM), "skills": {"rifles": w.either(GM, 1, 4)}}
    w.gm.act(w.hero, "add_effect", name="Ring", equipment=True, stats={"charm": 1}, secret=price)
    w.name("effect.ring", w.ana.sheet(w.hero)["effects"][-1], GM_AND_ANA)
    if w.differs(GM):
        with w.aside():
            for character in (w.hero, w.friend, w.warden):
                for minutes in (5, 5000):
                    spores = {"note": "Spores", "skills": {"rifles": -1}}
                    w.gm.act(character, "add_effect", name="Rot", minutes=minutes, secret=spores)


def gm_tools(w):
    item = {"name": "Idol", "description": w.secret(GM)}
    w.name("listing.idol", w.gm.post(f"{w.path}library/", kind="item", listing=item)["key"], GM)
    skill = {"name": "Dowsing"} | ({"formula": FORMULA} if w.system == SCP else {"stat": "wisdom"})
    w.name("listing.skill", w.gm.post(f"{w.path}library/", kind="skill", listing=skill)["key"])
    rows = f"1-3 A knock\n4-6 {w.secret(GM)}"
    table = w.name("table.omens", w.gm.post(f"{w.path}tables/", name="Omens", text=rows), GM)
    w.name("entry.secret", w.gm.post(f"{w.path}tables/{table['id']}/roll/"), GM)
    with w.dice_showing(1):
        w.gm.post(f"{w.path}tables/{table['id']}/roll/", openly=True)
    w.name("invite.open", w.gm.post(f"{w.path}invites/")["code"])
    w.gm.call("PUT", f"{w.path}webhooks/gm/", {"url": discord_url(w.either(GM, 2, 3))})
    Webhook.objects.filter(audience="gm").update(stopped=True, problem=w.secret(GM))
    vault = zipped({"Plot.md": f"{w.secret(GM)} [[The Well]] [[Reyes]]"})
    w.name("import.vault", w.gm.upload(f"{w.path}vault-imports/", "vault.zip", vault), GM)
    with w.step():
        import_vault(w.game.id)
    if w.differs(GM):
        with w.aside():
            w.gm.post(f"{w.path}library/", kind="item", listing={"name": "Mask"})
            w.gm.post(f"{w.path}tables/", name="Weather", text="Rain\nFog")
            w.gm.post(f"{w.path}invites/", role="gm", character=None)
            w.gm.post("me/tokens/", name="Another")


def files(w):
    def write(thing, title, known_to=None, **fields):
        file = w.gm.post(f"{w.path}files/", title=title, **fields)
        return w.name(thing, file, *filter(None, [known_to]))

    def upload(thing, side, *known_to):
        return w.name(
            thing, w.gm.upload(f"{w.path}uploads/", "a.png", picture(side=side)), *known_to
        )

    shown = upload("upload.shown", 16)
    barred = upload("upload.barred", w.either(GM, 20, 24), GM)
    upload("upload.spare", w.either(GM, 26, 28), GM)
    write("file.farm", "The Farm", body="Mud.", audience="table", tags=["places"])
    write("file.plot", w.secret(GM), GM, body="Deep water. [[The Well]] [[Reyes]]", tags=["plot"])

    def text(more=""):
        inside = w.secret(GM) + w.either(GM, "", " [[The Farm]] [[Reyes]] [[Warden]] water") + more
        return (
            f"Deep water. {shown['markdown']} [[Okafor]] [[Cellar]] [[Attic]] "
            f"||{inside} {barred['markdown']}|| ||4: {inside}|| ||2: {w.secret(GM_AND_ANA)}|| "
            f"%%{inside}%% [[{w.secret(GM)}|the butler]] The end. ||{inside}"
        )

    well = write("file.well", "The Well", body=text(), audience="table", kind="place")
    binned = write("file.binned", w.secret(GM), GM, body=f"water {w.secret(GM)} [[The Farm]]")
    w.gm.call("DELETE", f"files/{binned['id']}/")
    for who in (w.ana, w.ben):
        theirs = GM | {who.name}
        body = f"water {w.secret(theirs)} [[The Farm]]"
        write(f"file.for_{who.name}", f"For {who.name}", theirs, body=body, readers=[who.name])
        who.post(f"files/{well['id']}/mark-read/")
    if w.differs(GM):
        with w.aside():
            w.gm.patch(f"files/{well['id']}/", body=text(" and second thoughts"))
            for title in ("Attic", "The Farm", "Water"):
                body = "water [[The Farm]] [[Reyes]]"
                w.gm.post(f"{w.path}files/", title=title, body=body, tags=["places"], kind="place")
            w.gm.upload(f"{w.path}uploads/", "plans.txt", b"Plans")
            # A player is about to upload this very picture.
            w.gm.upload(f"{w.path}uploads/", "same.png", picture(side=8))


def notes(w):
    for who in (w.ana, w.ben):
        own = frozenset({who.name})
        upload = who.upload(f"{w.path}uploads/", "a.txt", w.secret(own).encode())
        w.name(f"upload.of_{who.name}", upload, own)
        body = f"water {w.secret(own)} [[The Well]] [[Reyes]] {upload['markdown']}"
        note = who.post(f"{w.path}files/", title=w.secret(own), body=body)
        w.name(f"file.note_of_{who.name}", note, own)
        if w.differs(own):
            with w.aside():
                who.post(f"{w.path}files/", title="Attic", body="water [[The Farm]]")
                who.upload(f"{w.path}uploads/", "b.txt", b"More")
    loose = w.name("upload.loose", w.ana.upload(f"{w.path}uploads/", "c.txt", b"Loose"), ANA)
    # To name an upload gives no right to it, and does not hold up its owner.
    w.ana.post(f"{w.path}files/", title="Guess", body=f"![](/uploads/{w.ids['upload.barred']}/)")
    if w.differs(GM):
        with w.aside():
            w.gm.post(f"{w.path}files/", title="Snooping", body=f"[[Theory]] {loose['markdown']}")
    torn = w.ana.post(f"{w.path}files/", title="Torn up", body=w.secret(ANA))
    w.ana.call("DELETE", f"files/{w.name('file.torn', torn, ANA)['id']}/")
    # Its first version stays private when a later one is shared.
    theory = w.name(
        "file.theory", w.ana.post(f"{w.path}files/", title="Theory", body=w.secret(ANA))
    )
    w.ana.patch(f"files/{theory['id']}/", body="It is the water.", audience="table")


def handouts(w):
    def show(**what):
        return w.gm.post(f"{w.path}handouts/", **what)

    w.name("handout.for_all", show(file=w.ids["file.well"]))
    # The same picture twice would be one upload.
    for who, side in ((w.ana, 10), (w.ben, 12)):
        theirs = GM | {who.name}
        upload = w.gm.upload(
            f"{w.path}uploads/", "b.png", picture(side=w.either(theirs, side, side + 1))
        )
        w.name(f"upload.for_{who.name}", upload, theirs)
        handout = show(picture=upload["id"], caption=w.secret(theirs), to=[who.name])
        w.name(f"handout.for_{who.name}", handout, theirs)
        if w.differs(theirs):
            with w.aside():
                show(file=w.ids["file.farm"], to=[who.name])
                who.post(f"handouts/{w.ids['handout.for_all']}/put-away/")


def concealed_rolls(w):
    w.gm.act(w.hero, "call_roll", skill=SKILL[w.system][1], blind=True)
    [call] = w.ana.sheet(w.hero)["calls"]
    with w.dice_showing(w.either(GM, 2, 12)):
        w.ana.act(w.hero, "answer", call=call["id"])
        roll(w, w.ana, w.hero, secrecy="blind")
        roll(w, w.gm, w.friend, secrecy="secret")
        roll(w, w.gm, w.warden)
        roll(w, w.gm, w.lurker)
    if w.differs(GM):
        with w.aside():
            slip = roll(w, w.gm, w.hero, secrecy="secret")["entry"]
            w.gm.post(f"entries/{slip['id']}/undo/")
            roll(w, w.gm, w.hero, secrecy="secret")


def first_night(w):
    w.game.start()
    w.name("session.past", w.game.session)
    w.name("entry.public", w.ben.post(f"{w.path}messages/", text="Is that water?"))
    concealed_rolls(w)
    # The curse loads the die, so different faces fall for the same one to be shown.
    with w.dice_showing(w.either(GM, 8, 10) if w.system == SCP else 8):
        roll(w, w.ana, w.hero, **({"pool": "d12"} if w.system == SCP else {}))
    w.gm.act(w.friend, "damage", amount=2)
    w.gm.act(w.lurker, "damage", amount=w.either(GM, 1, 3))
    w.gm.act(w.warden, "damage", amount=1)
    w.game.advance(30)
    awards = {w.hero["id"]: w.either(GM_AND_ANA, 2, 3), w.friend["id"]: w.either(GM_AND_BEN, 2, 7)}
    w.game.end(blind_rolls="discard", **({"overrides": awards} if w.system == SCP else {}))
    with w.step():
        grant_awards(w.game.id)
    recap = w.gm.post(f"sessions/{w.ids['session.past']}/recap/")
    w.name("file.recap", recap, GM)
    # A draft may be published as it is, so outside its comment it holds what all saw.
    w.witness("table", "recap", redact(recap["body"], 0))
    w.gm.patch(f"files/{recap['id']}/", body=w.secret(GM))
    w.gm.call("DELETE", f"members/{w.game.member_id(w.removed)}/")


def second_night(w):
    plan = {"title": "Next", "starts_at": "2031-03-08T19:00:00Z", "place": "Ben's"}
    planned = w.name("session.next", w.gm.post(f"{w.path}sessions/", **plan, prep=w.secret(GM)))
    w.ben.post(f"sessions/{planned['id']}/answer/", answer="yes")
    if w.differs(GM):
        with w.aside():
            w.gm.patch(f"sessions/{planned['id']}/", prep=f"{w.secret(GM)} [[The Farm]]")
    w.game.start()
    w.name("session.live", w.game.session)
    concealed_rolls(w)
    w.name("roll.blind", w.gm.get(f"{w.path}blind-rolls/")["results"][0], GM)
    fight(w)
    w.name("entry.damage", w.gm.act(w.hero, "damage", amount=1)["entry"])


def fight(w):
    seen = [each["id"] for each in (w.warden, w.hero, w.friend)]
    unseen = [each["id"] for each in w.unseen]
    encounter = w.gm.post(f"{w.path}encounters/", characters=seen + unseen)
    at = f"encounters/{w.name('encounter.open', encounter)['id']}/"
    # In one world the hidden come last. In the other they come first, second and third.
    mixed = [*unseen[:1], seen[0], *unseen[1:2], seen[1], *unseen[2:], seen[2]]
    w.gm.post(f"{at}order/", characters=w.either(GM, seen + unseen, mixed))

    if w.differs(GM):
        with w.aside():
            w.gm.post(f"{at}leave/", character=unseen[-1])
            w.gm.post(f"{at}join/", characters=unseen[-1:])
            if w.system == SCP:
                w.gm.act(w.lurker, "condition", name="bleeding")

    def let_the_hidden_act():
        with w.aside():
            while True:
                now = w.gm.get(at)
                order = [each["id"] for each in now["combatants"]]
                if order[(order.index(now["turn"]) + 1) % len(order)] in seen:
                    return
                w.gm.post(f"{at}next/")

    with w.aside():
        while w.gm.get(at)["turn"] in unseen:
            w.gm.post(f"{at}next/")
    for _ in range(4):
        let_the_hidden_act()
        w.ana.get(at)
        w.ben.get(at)
        w.gm.post(f"{at}next/")
    let_the_hidden_act()
    weapon, miss = {"skill": "pistols", "damage": 2}, [1]
    if w.system == LITE:
        weapon, miss = {"skill": "firearms", "damage_dc": 1, "wounds": 1}, [20]
    w.gm.act(w.hero, "attack", target=w.lurker["id"], weapon=weapon, dice=miss)
    w.gm.act(w.lurker, "attack", target=w.friend["id"], weapon=weapon, dice=miss)


def elsewhere(w):
    """The same GM's other campaign, with one of each kind of thing."""
    gm, game = w.gm, Game(w.gm, w.person("stranger"), system=w.system)
    character = game.character(name="Foreigner")
    file = gm.post(
        f"{game.path}files/", title="Abroad", body="water [[The Well]]", audience="table"
    )
    things = {
        "character": character,
        "file": file,
        "member": gm.get(f"{game.path}members/")["results"][-1],
        "upload": gm.upload(f"{game.path}uploads/", "c.png", picture(side=8)),
        "handout": gm.post(f"{game.path}handouts/", file=file["id"]),
        "table": gm.post(f"{game.path}tables/", name="Far", text="A\nB"),
        "listing": gm.post(f"{game.path}library/", kind="item", listing={"name": "Far"})["key"],
        "session": gm.post(f"{game.path}sessions/", title="Far"),
        "entry": gm.act(character, "damage", amount=1)["entry"],
    }
    for kind, thing in things.items():
        w.name(f"{kind}.foreign", thing, NOBODY)
    w.tokens["bot"] = gm.post("me/tokens/", name="Bot", campaign=game.id)["token"]
