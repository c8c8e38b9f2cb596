"""Every method of every route: a valid request, and exactly who may make it.

Add a line for a new route, and one more for each query or body that takes an id or shows
something else. The tests do the rest: they swap in hidden, foreign and absent ids themselves.
"""

import io

from blackfile.archives.exporting import export_campaign
from campaign.accounts.commands import setup_code
from campaign.models import Campaign, User
from tests.characters.pictures import picture
from tests.secrecy.actions import ACTIONS
from tests.secrecy.people import ANA, ANYONE, GM, GM_AND_ANA, MEMBERS, NOBODY, SIGNED_IN
from tests.secrecy.probes import api, both, page
from tests.secrecy.story import GM_AND_BEN, LITE, SCP, discord_url
from tests.support.api import Game
from tests.support.site import PASSWORD
from tests.support.zips import zipped

C = "/campaigns/{campaign.ours}"
HERO = "/characters/{character.hero}"
WARDEN = "/characters/{character.warden}"
WELL = "/files/{file.well}"
NOTE = "/files/{file.note_of_ana}"
NEXT = "/sessions/{session.next}"
FIGHT = "/encounters/{encounter.open}"
OMENS = C + "/tables/{table.omens}"
NEW_PASSWORD = "a quite different one"
NEWCOMER = {"username": "newcomer", "password": NEW_PASSWORD}
ROWS = {"name": "Rain", "text": "Light\nHeavy"}
ITEM = {"kind": "item", "listing": {"name": "Lamp"}}
PICTURE = ("a.png", picture(side=8))
SEARCHES = ("water", "amber", "violet", "canary", "reyes", "cellar", "rot", "sneak", "stealth")


def the_fight_ends(world):
    world.gm.post(f"encounters/{world.ids['encounter.open']}/end/")


def the_night_ends(world):
    the_fight_ends(world)
    world.game.end(blind_rolls="discard")


def the_site_is_emptied(world):
    Campaign.objects.all().delete()
    User.objects.all().delete()
    world.name("setup.code", setup_code())


def a_campaign_is_exported(world):
    archive, game = io.BytesIO(), Game(world.gm, system=world.system)
    export_campaign(world.gm.user, game.id, archive)
    world.archive = archive.getvalue()


def only_the_seen_fight(world):
    the_fight_ends(world)
    fighters = [world.hero["id"], world.friend["id"]]
    opened = world.gm.post(f"{world.path}encounters/", characters=fighters)
    world.name("encounter.second", opened)


SITE = [
    *page("GET /healthz", ANYONE),
    *page("GET /manifest.json", ANYONE),
    *page("GET /service-worker.js", ANYONE),
    *api("GET /docs/", ANYONE),
    *api("GET /schema/", ANYONE, games=(SCP,)),
    *api("GET POST PUT PATCH DELETE /no-such-thing/", NOBODY),
    *page("GET /", SIGNED_IN),
    *page("GET POST /setup/{setup.code}/", ANYONE, NEWCOMER, after=the_site_is_emptied),
    *page("POST /setup/0123/", NOBODY, NEWCOMER, refusals=(409,)),
    *page("GET POST PUT /sign-in/", ANYONE, {"username": "outsider", "password": PASSWORD}),
    *page("POST /sign-out/", SIGNED_IN),
    *page("GET POST PUT PATCH DELETE /reset/{reset.user}/{reset.token}/", ANYONE),
]

ACCOUNTS = [
    *page(
        "GET POST PUT /account/",
        SIGNED_IN,
        {"old_password": PASSWORD, "new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD},
    ),
    *api("GET /me/", SIGNED_IN | {"bot"}),
    *api("POST /me/password/", SIGNED_IN, {"old_password": PASSWORD, "new_password": NEW_PASSWORD}),
    *page("GET /account/tokens/", SIGNED_IN),
    *page("GET POST /account/tokens/new/", SIGNED_IN, {"name": "Bot"}),
    *api("GET POST /me/tokens/", SIGNED_IN, {"name": "Bot"}),
    *api(
        "POST /me/tokens/",
        MEMBERS,
        {"name": "B", "campaign": "{campaign.ours}"},
        refusals=(400, 401, 403),
    ),
    *page("POST /account/tokens/{token.ana}/revoke/", ANA),
    *api("DELETE /me/tokens/{token.ana}/", ANA),
    *page("POST /account/calendar/", SIGNED_IN),
    *api("POST DELETE /me/calendar/", SIGNED_IN),
    *both("GET /accounts/", GM),
    *both("POST /accounts/{user.ana}/reset-link/", GM),
]

CAMPAIGNS = [
    *page("GET POST /campaigns/new/", SIGNED_IN, {"name": "Mine", "system": LITE}),
    *api("GET /campaigns/", SIGNED_IN | {"bot"}),
    *api("POST /campaigns/", SIGNED_IN, {"name": "Mine", "system": LITE}),
    *page("GET /campaigns/import/", SIGNED_IN),
    *both(
        "POST /campaigns/import/",
        SIGNED_IN,
        file=lambda world: ("archive.zip", world.archive),
        after=a_campaign_is_exported,
    ),
    *both(f"GET {C}/", MEMBERS),
    *page(f"GET {C}/", MEMBERS, after=the_night_ends),
    *page(f"GET {C}/rules/", MEMBERS),
    *page(f"GET POST {C}/settings/", GM, {"name": "Site 20"}),
    *api(f"PATCH {C}/", GM, {"name": "Site 20"}),
    *page(f"GET {C}/delete/", GM),
    *both(f"POST {C}/delete/", GM, {"name": "Site 19"}),
    *both(f"GET {C}/export/", GM),
    *both(f"GET {C}/export/mine/", MEMBERS),
    *(probe for word in SEARCHES for probe in api(f"GET {C}/search/?q={word}", MEMBERS)),
    *page(f"GET {C}/search/?q=water", MEMBERS),
    *page(f"GET {C}/search/?q=canary", MEMBERS),
]

PEOPLE = [
    *page(f"GET {C}/people/", MEMBERS),
    *api(f"GET {C}/members/", MEMBERS),
    *api("GET /members/{member.ana}/", MEMBERS),
    *api("PATCH /members/{member.ana}/", GM, {"role": "gm"}),
    *page("POST /members/{member.ana}/role/", GM, {"role": "gm"}),
    *api("DELETE /members/{member.ana}/", GM_AND_ANA),
    *page("POST /members/{member.ana}/remove/", GM_AND_ANA),
    *api(f"GET {C}/invites/", GM),
    *both(f"POST {C}/invites/", GM, {"character": "{character.orphan}"}),
    *page("POST /invites/{invite.open}/revoke/", GM),
    *api("DELETE /invites/{invite.open}/", GM),
    *page("GET POST /join/{invite.open}/", ANYONE, NEWCOMER),
    *api("POST /invites/{invite.open}/accept/", SIGNED_IN),
]

LOG = [
    *both(f"GET {C}/log/", MEMBERS),
    *both(f"GET {C}/log/?character={{character.hero}}", MEMBERS),
    *both(f"GET {C}/log/?before={{entry.public}}", MEMBERS),
    *api(f"GET {C}/log/?after={{entry.public}}&limit=3", MEMBERS),
    *api(f"GET {C}/log/?at={{entry.public}}&limit=3", MEMBERS),
    *api(f"GET {C}/log/?session=1", MEMBERS),
    *api(f"GET {C}/log/?order=newest&limit=200", MEMBERS),
    *both(f"GET {C}/stream/?after={{entry.public}}", MEMBERS),
    *api(f"GET {C}/stream/", MEMBERS, headers={"Last-Event-ID": "{entry.public}"}),
    *page(f"GET POST {C}/say/", MEMBERS, {"text": "Hello"}),
    *api(f"POST {C}/messages/", MEMBERS, {"text": "Hello"}),
    *both(f"POST {C}/dice/", MEMBERS, {"expression": "2d6"}),
    *both("GET POST /entries/{entry.damage}/undo/", GM),
    *both(f"GET {C}/webhooks/", GM),
    *page(f"GET POST {C}/webhooks/table/", GM, {"url": discord_url(9)}),
    *api(f"GET PUT DELETE {C}/webhooks/table/", GM, {"url": discord_url(9)}),
    *both(f"POST {C}/webhooks/gm/resume/", GM),
    *page(f"POST {C}/webhooks/gm/remove/", GM),
]

GM_TOOLS = [
    *both(f"GET {C}/tables/", GM),
    *page(f"GET {C}/tables/pick/", GM),
    *page(f"GET POST {C}/tables/new/", GM, ROWS),
    *api(f"POST {C}/tables/", GM, ROWS),
    *page(f"POST {C}/tables/preview/", GM, {"text": "A\nB"}),
    *api(f"POST {C}/table-preview/", GM, {"text": "A\nB"}),
    *page(f"GET POST {OMENS}/", GM, ROWS),
    *api(f"GET PUT DELETE {OMENS}/", GM, ROWS),
    *both(f"POST {OMENS}/roll/", GM),
    *page(f"POST {OMENS}/delete/", GM),
    *both(f"GET {C}/library/", MEMBERS),
    *api(f"POST {C}/library/", GM, ITEM),
    *page(f"GET POST {C}/new-listing/?kind=item", GM, ITEM),
    *api(f"GET {C}/library/{{listing.skill}}/", MEMBERS),
    *page(f"GET POST {C}/library/{{listing.idol}}/", GM, {"listing": {"name": "Idol"}}),
    *api(f"GET PUT DELETE {C}/library/{{listing.idol}}/", GM, {"listing": {"name": "Idol"}}),
    *page(f"POST {C}/library/{{listing.idol}}/delete/", GM),
    *api(f"GET {C}/blind-rolls/", GM),
    *page(f"POST {C}/blind-rolls/", GM, {"verdict": "reveal", "rolls": ["{roll.blind}"]}),
    *both("POST /blind-rolls/{roll.blind}/reveal/", GM),
    *both("POST /blind-rolls/{roll.blind}/discard/", GM),
]

CHARACTERS = [
    *both(f"GET {C}/characters/", MEMBERS),
    *api(f"GET {C}/characters/?limit=2&offset=4", MEMBERS),
    *both(f"GET {C}/memorial/", MEMBERS),
    *page(f"GET POST {C}/characters/new/", MEMBERS, {"name": "Cellar"}),
    *api(f"POST {C}/characters/", MEMBERS, {"name": "Cellar"}),
    *api(f"POST {C}/characters/", GM, {"name": "Thing", "kind": "npc"}),
    *api(f"POST {C}/characters/", GM_AND_BEN, {"name": "Gift", "player": "ben"}),
    *api(f"POST {C}/characters/preview/", MEMBERS),
    *page(f"GET POST {C}/characters/new-npc/", GM, {"name": "Thing", "kind": "npc"}),
    *both(f"GET {HERO}/", MEMBERS),
    *both(f"GET {HERO}/", MEMBERS, after=the_night_ends),
    *both(f"GET {WARDEN}/", MEMBERS),
    *both("GET /characters/{character.friend}/", MEMBERS),
    *both("GET /characters/{character.orphan}/", MEMBERS),
    *api(f"PATCH {HERO}/", GM_AND_ANA, {"notes": "Mine"}),
    *api(f"PATCH {HERO}/", GM, {"gm_notes": "Mine"}),
    *api(f"PATCH {WARDEN}/", GM, {"description": "Short"}),
    *page(f"GET POST {HERO}/write/notes/", GM_AND_ANA, {"notes": "Mine"}),
    *page(f"GET POST {HERO}/write/gm_notes/", GM, {"gm_notes": "Mine"}),
    *both(f"GET {HERO}/portrait/", MEMBERS),
    *both(f"POST {HERO}/portrait/", GM_AND_ANA, file=PICTURE),
    *api(f"DELETE {HERO}/portrait/", GM_AND_ANA),
    *api(f"GET {HERO}/working/", GM_AND_ANA),
    *api(f"GET {WARDEN}/working/", GM),
    *page(f"GET {HERO}/working/sneak/", GM_AND_ANA, games=(SCP,)),
    *both(f"GET {HERO}/ledger/", GM_AND_ANA, games=(SCP,)),
    *both(f"GET {HERO}/ledger/?before={{entry.public}}", GM_AND_ANA, games=(SCP,)),
    *api(f"GET {HERO}/chart/", GM_AND_ANA),
    *page(f"GET {HERO}/story/", GM_AND_ANA),
    *api(f"GET {HERO}/mentions/", MEMBERS),
    *api(f"GET {WARDEN}/mentions/", MEMBERS),
    *page("GET POST /characters/{character.draft}/revise/", GM_AND_ANA, {"name": "Lead"}),
    *page("POST /characters/{character.draft}/delete/", GM_AND_ANA),
    *api("DELETE /characters/{character.draft}/", GM_AND_ANA),
    *page(f"GET POST {HERO}/hand-over/", GM, {"player": "ben"}),
    *api(f"POST {HERO}/actions/hand_over/", GM, {"player": "ben"}),
    *page(f"GET POST {WARDEN}/copy/", GM),
    *api(f"POST {WARDEN}/actions/copy/", GM),
    *page(f"GET {C}/actions/damage/?characters={{character.hero}}", GM),
    *both(
        f"POST {C}/actions/damage/", GM, {"characters": ["{character.hero}"], "body": {"amount": 1}}
    ),
]

PLAY = [
    *both(f"GET {C}/sessions/", MEMBERS),
    *page(f"GET POST {C}/sessions/plan/", GM, {"title": "Later"}),
    *api(f"POST {C}/sessions/", GM, {"title": "Later"}),
    *both(f"GET {NEXT}/", MEMBERS),
    *both("GET /sessions/{session.past}/", MEMBERS),
    *page(f"GET POST {NEXT}/edit/", GM, {"title": "Later"}),
    *api(f"PATCH DELETE {NEXT}/", GM, {"title": "Later"}),
    *page(f"POST {NEXT}/cancel/", GM),
    *both(f"POST {NEXT}/answer/", MEMBERS, {"answer": "maybe"}),
    *both("POST /sessions/{session.past}/recap/", GM),
    *page(f"GET POST {C}/sessions/start/", GM, {"planned": "{session.next}"}, after=the_night_ends),
    *api(f"POST {NEXT}/start/", GM, after=the_night_ends),
    *page("GET /sessions/{session.live}/end/", GM),
    *both(
        "POST /sessions/{session.live}/end/", GM, {"blind_rolls": "reveal"}, after=the_fight_ends
    ),
    *both(
        "POST /sessions/{session.live}/end/",
        GM,
        {"blind_rolls": "discard", "overrides": {"{character.hero}": 5}},
        after=the_fight_ends,
        games=(SCP,),
    ),
    *api(f"GET {C}/clock/", MEMBERS, games=(SCP,)),
    *api(f"PATCH {C}/clock/", GM, {"pace": 2}, games=(SCP,)),
    *page(f"GET POST {C}/clock/pace/", GM, {"pace": 2}, games=(SCP,)),
    *page(f"GET {C}/clock/advance/", GM, games=(SCP,)),
    *both(f"POST {C}/clock/advance/", GM, {"hours": 1}, games=(SCP,), after=the_fight_ends),
    *both(f"POST {C}/clock/forecast/", GM, {"hours": 1}, games=(SCP,)),
    *both(f"POST {C}/clock/round/", GM, games=(SCP,), after=the_fight_ends),
    *api(f"GET {C}/free-xp/", GM, games=(SCP,)),
    *both(f"POST {C}/free-xp/spread/", GM, games=(SCP,)),
    *api(f"GET {C}/encounters/", MEMBERS),
    *page(
        f"GET POST {C}/encounters/start/",
        GM,
        {"characters": ["{character.hero}"]},
        after=the_fight_ends,
    ),
    *api(f"POST {C}/encounters/", GM, {"characters": ["{character.hero}"]}, after=the_fight_ends),
    *api(f"GET {FIGHT}/", MEMBERS),
    *page(f"GET {FIGHT}/join/", GM),
    *both(f"POST {FIGHT}/join/", GM, {"characters": ["{character.orphan}"]}),
    *both(f"POST {FIGHT}/leave/", GM, {"character": "{character.hero}"}),
    *page(f"POST {FIGHT}/move-up/", GM, {"character": "{character.friend}"}),
    *api(
        "POST /encounters/{encounter.second}/order/",
        GM,
        {"characters": ["{character.friend}", "{character.hero}"]},
        after=only_the_seen_fight,
    ),
    *both(f"POST {FIGHT}/next/", GM),
    *both(f"POST {FIGHT}/end/", GM),
    *(
        probe
        for who in ("ana", "removed")
        for probe in page(f"GET /calendar/{{calendar.{who}}}.ics", ANYONE)
    ),
]

LINKS = {"body": "[[Attic]] [[Cellar]] [[The Farm]] [[Reyes]] [[Abroad]] [[Foreigner]] [[Plot]]"}
EMBED = {"body": "![](/uploads/{upload.shown}/)"}

CASE_FILES = [
    *both(f"GET {C}/files/", MEMBERS),
    *(
        probe
        for query in ("shelf=bin", "tag=places", "tag=plot", "kind=place")
        for probe in api(f"GET {C}/files/?{query}", MEMBERS)
    ),
    *page(f"GET {C}/files/?shelf=bin", MEMBERS),
    *page(f"GET POST {C}/files/new/", MEMBERS, {"title": "Water"} | LINKS),
    *api(f"POST {C}/files/", MEMBERS, {"title": "Water"} | LINKS),
    *both(f"POST {C}/files/preview/", MEMBERS, LINKS),
    *both(f"POST {C}/files/preview/", MEMBERS, EMBED),
    *api(f"POST {C}/files/", MEMBERS, {"title": "Picture"} | EMBED),
    *both(f"GET {C}/link-names/", MEMBERS),
    *api(f"GET {C}/link-names/?q=c", MEMBERS),
    *both(f"GET {WELL}/", MEMBERS),
    *both("GET /files/{file.farm}/", MEMBERS),
    *both("GET /files/{file.theory}/", MEMBERS),
    *both("GET /files/{file.for_ana}/", GM_AND_ANA),
    *both(f"GET {NOTE}/", ANA),
    *api(f"POST {WELL}/mark-read/", MEMBERS),
    *api(f"GET {WELL}/readers/", GM),
    *page(f"GET POST {WELL}/edit/", GM, LINKS),
    *page(f"GET POST {NOTE}/edit/", ANA, LINKS),
    *page(f"GET POST {WELL}/share/", GM, {"audience": "gm"}),
    *api(f"PATCH DELETE {WELL}/", GM, LINKS),
    *api(f"PATCH DELETE {NOTE}/", ANA, {"title": "Attic"} | LINKS),
    *api("PATCH /files/{file.theory}/", ANA, {"title": "Proof"} | LINKS),
    *api("DELETE /uploads/{upload.loose}/", ANA),
    *page(f"POST {WELL}/bin/", GM),
    *both("POST /files/{file.binned}/unbin/", GM),
    *both("POST /files/{file.torn}/unbin/", ANA),
    *both("POST /files/{file.binned}/shred/", GM),
    *both(f"GET {WELL}/versions/", GM),
    *both(f"GET {WELL}/versions/1/", GM),
    *both("GET /files/{file.theory}/versions/1/", ANA),
    *page(f"POST {WELL}/versions/1/", GM),
    *api(f"POST {WELL}/versions/1/restore/", GM),
    *both(f"GET POST {C}/uploads/", MEMBERS, file=PICTURE),
    *both("GET /uploads/{upload.shown}/", MEMBERS),
    *both("GET /uploads/{upload.barred}/", GM),
    *both("GET /uploads/{upload.for_ana}/", GM_AND_ANA),
    *both("GET /uploads/{upload.of_ana}/", ANA),
    *page("POST /uploads/{upload.spare}/delete/", GM),
    *api("DELETE /uploads/{upload.spare}/", GM),
    *both(f"GET {C}/handouts/", MEMBERS),
    *page(f"GET POST {C}/handouts/show/", GM, {"file": "{file.farm}"}),
    *api(f"POST {C}/handouts/", GM, {"file": "{file.farm}"}),
    *api(f"POST {C}/handouts/", GM, {"picture": "{upload.barred}"}),
    *both("POST /handouts/{handout.for_all}/take-back/", GM),
    *both("POST /handouts/{handout.for_ana}/put-away/", GM_AND_ANA),
    *both(f"GET POST {C}/vault-imports/", GM, file=("v.zip", zipped({"A.md": "A"}))),
    *api("GET /vault-imports/{import.vault}/", GM),
]


def as_ana(tail, allowed=GM):
    return [
        *page(f"GET /as/{{member.ana}}{tail}", allowed),
        *api(f"GET {tail}", allowed, headers={"View-As": "{member.ana}"}),
    ]


VIEWING_AS = [
    *(
        probe
        for tail in (
            "/",
            "/files/",
            "/files/?shelf=bin",
            "/uploads/",
            "/search/?q=canary",
            "/link-names/",
        )
        for probe in as_ana(C + tail)
    ),
    *as_ana(f"{HERO}/"),
    *as_ana(f"{WELL}/"),
    *as_ana(f"{NOTE}/", NOBODY),
    *as_ana("/files/{file.torn}/", NOBODY),
    *as_ana("/files/{file.theory}/versions/1/", NOBODY),
    *as_ana("/uploads/{upload.of_ana}/", NOBODY),
    *page(f"POST /as/{{member.ana}}{C}/say/", NOBODY, {"text": "Hello"}),
    *api(f"POST {C}/messages/", NOBODY, {"text": "Hello"}, headers={"View-As": "{member.ana}"}),
]

# A page that refreshes itself also brings a player's news.
REFRESHES = [
    probe
    for address in (f"{C}/", f"{C}/log/", f"{C}/files/", f"{HERO}/")
    for after in (None, the_night_ends)
    for probe in page(f"GET {address}", MEMBERS, headers={"HX-Request": "true"}, after=after)
]

PROBES = [
    *SITE,
    *ACCOUNTS,
    *CAMPAIGNS,
    *PEOPLE,
    *LOG,
    *GM_TOOLS,
    *CHARACTERS,
    *ACTIONS,
    *PLAY,
    *CASE_FILES,
    *VIEWING_AS,
    *REFRESHES,
]
