"""Every action of both games: a valid body, and who may send it for Ana's character.

Who may is written here, not read from the action, so that a wrong declaration is caught.
"""

from rules.registry import GAMES
from tests.secrecy.people import GM, GM_AND_ANA
from tests.secrecy.probes import both, page
from tests.secrecy.story import FORMULA, LITE, SCP, SKILL

OWNER = GM_AND_ANA


def action(key, allowed, body=None, on="hero", only=None, **more):
    at = f"/characters/{{character.{on}}}/actions/{key}/"
    probes = []
    for system, game in GAMES.items():
        if key in game.actions and only in (None, system):
            probes += both(f"POST {at}", allowed, body, games=(system,), **more)
            if game.actions[key].has_odds() and "secrecy" not in (body or {}):
                probes += both(f"POST {at}odds/", allowed, body, games=(system,), **more)
    return probes


def form(key, allowed):
    games = tuple(system for system, game in GAMES.items() if key in game.actions)
    return page(f"GET /characters/{{character.hero}}/actions/{key}/", allowed, games=games)


def much_is_pending(world):
    def gm(key, **body):
        return world.gm.act(world.hero, key, **body)

    gm("call_roll", skill=SKILL[world.system][1])
    world.name("call.open", world.gm.sheet(world.hero)["calls"][0])
    gm("add_item", name="Rope")
    if world.system == LITE:
        gm("add_power", name="Sight")
        gm("add_ritual", name="Ward")
        return
    gm("edit", free_xp=10, xp={"sneak": 200, "willpower": 200})
    world.ana.act(world.hero, "propose_skill", name="Juggling", formula=FORMULA)
    gm("trauma", quirk="Hums", losses={"willpower": 1}, price=1)
    attack = gm("attack", target=world.warden["id"], weapon="Service pistol", dice=[12])
    world.name("hit.waiting", attack["entry"]["result"]["hit"])
    world.gm.post(f"encounters/{world.ids['encounter.open']}/end/")
    gm("condition", name="therapy")
    gm("roll", skill="sneak", dice=[12])


def it_has_rope(world):
    world.gm.act(world.warden, "add_item", name="Rope")


def she_is_down(world):
    world.gm.act(world.hero, "damage", amount=world.gm.sheet(world.hero)["hp"]["current"])


def her_mind_is_lost(world):
    world.gm.act(world.hero, "sanity_damage", amount=999)


PENDING = {"after": much_is_pending}
SHOT = {"target": "{character.warden}"}

ACTIONS = [
    *(
        probe
        for key in ("attack", "check", "roll", "switch_effect", "damage", "pass_item")
        for probe in form(key, OWNER)
    ),
    *form("edit", GM),
    *action("add_item", OWNER, {"name": "Lamp"}),
    *action("equip", OWNER, {"item": "Rope"}, **PENDING),
    *action("count_item", OWNER, {"item": "Rope", "quantity": 2}, **PENDING),
    *action("use_item", OWNER, {"item": "Rope"}, **PENDING),
    *action("pass_item", OWNER, {"item": "Rope", "to": "{character.warden}"}, **PENDING),
    *action(
        "pass_item", GM, {"item": "Rope", "to": "{character.hero}"}, "warden", after=it_has_rope
    ),
    *action("give", GM, {"listing": "{listing.idol}"}),
    *action("approve", GM, on="draft"),
    *action("send_back", GM, on="draft"),
    *action("revise", OWNER, {"name": "Lead"}, on="draft"),
    *action("roll_stats", OWNER, on="draft"),
    *action("kill", GM),
    *action("retire", OWNER),
    *action("bring_back", GM, on="fallen"),
    *action("reveal", GM, {"on": False}, on="warden"),
    *action("rename", OWNER, {"name": "Cellar"}),
    *action("clearance", GM, {"level": 5}),
    *action("edit", GM, {"sanity": 1}),
    *action("damage", OWNER, {"amount": 1}),
    *action("damage", GM, {"amount": 1, "sanity": 0}),
    *action("damage", GM, {"amount": 1}, on="warden"),
    *action("sanity_damage", OWNER, {"amount": 1}),
    *action("heal", GM, {"sanity": 1}),
    *action("call_roll", GM, {"skill": "sneak"}, only=SCP),
    *action("call_roll", GM, {"skill": "stealth"}, only=LITE),
    *action("answer", OWNER, {"call": "{call.open}", "dice": [7]}, **PENDING),
    *action("withdraw_call", GM, {"call": "{call.open}"}, **PENDING),
    *action("attack", OWNER, SHOT | {"weapon": "Service pistol"}, only=SCP),
    *action("attack", OWNER, SHOT | {"weapon": "Service pistol", "dice": [12]}, only=SCP),
    *action("attack", OWNER, SHOT | {"weapon": "Cheap handgun"}, only=LITE),
    # SCP d12
    *action("roll", OWNER, {"skill": "sneak", "dice": [7]}),
    *action("roll", OWNER, {"skill": "sneak", "secrecy": "blind"}),
    *action("roll", GM, {"skill": "sneak", "secrecy": "secret"}),
    *action("check", OWNER, {"stats": ["willpower"]}, only=SCP),
    *action("resplit", OWNER, {"split": {"composure": 1}}, **PENDING),
    *action("buy", OWNER, {"skill": "sneak"}, **PENDING),
    *action("adjust_xp", GM, {"skill": "sneak", "amount": 5, "reason": "Earned"}),
    *action("allocate", OWNER, {"skills": {"sneak": 1}}, **PENDING),
    *action("spread", OWNER, **PENDING),
    *action("mark", GM, {"skills": ["rifles"]}),
    *action("resolve", OWNER, {"due": "stay_conscious"}, after=she_is_down),
    *action("waive", GM, {"due": "stay_conscious"}, after=she_is_down),
    *action("condition", GM, {"name": "panicked"}),
    *action("trauma", GM, {"quirk": "Hums", "losses": {"charm": 1}}),
    *action("draw_trauma", GM),
    *action("reward_play", GM, {"amount": 1}, **PENDING),
    *action("penalise_abuse", GM, **PENDING),
    *action("restore", OWNER, {"stat": "willpower", "pay": {"willpower": 6}}, **PENDING),
    *action("restore", GM, {"stat": "willpower", "price": 0, "reason": "Free"}, **PENDING),
    *action("remove_quirk", OWNER, {"quirk": "Hums", "pay": {"willpower": 1}}, **PENDING),
    *action("add_effect", GM, {"name": "Boon", "stats": {"charm": 1}}),
    *action("switch_effect", OWNER, {"effect": "{effect.ring}", "on": False}),
    *action("remove_effect", GM, {"effect": "{effect.ring}"}),
    *action("propose_skill", OWNER, {"name": "Knots", "formula": FORMULA}),
    *action("approve_skill", GM, {"proposal": "Juggling"}, **PENDING),
    *action("drop_proposal", OWNER, {"proposal": "Juggling"}, **PENDING),
    *action("tag", OWNER, {"skill": "sneak", "group": "physical"}, **PENDING),
    *action("confirm_hit", GM, {"hit": "{hit.waiting}"}, **PENDING),
    # Cthulhu Lite
    *action("check", OWNER, {"skill": "stealth"}, only=LITE),
    *action("check", OWNER, {"skill": "stealth", "secrecy": "blind"}, only=LITE),
    *action("check", GM, {"skill": "stealth", "secrecy": "secret"}, only=LITE),
    *action("horror", OWNER, {"saves": 1, "loss": 2}),
    *action("make_npc", GM, after=her_mind_is_lost),
    *action("add_power", GM, {"name": "Sight"}),
    *action("add_ritual", GM, {"name": "Ward"}),
    *action("use_power", OWNER, {"power": "Sight"}, **PENDING),
    *action("perform_ritual", OWNER, {"ritual": "Ward"}, **PENDING),
    *action("forget", GM, {"known": "Sight"}, **PENDING),
]
