"""A new campaign's library. The armour, amulet and skills are the game's; the rest are ours."""

from rules.library import Listing
from rules.scp_d12.effects import SecretPart
from rules.scp_d12.inventions import KNOWLEDGE, SkillListing
from rules.scp_d12.listings import EffectListing, ItemListing, WeaponListing
from rules.scp_d12.trauma import TraumaListing

WEAPONS = [
    ("Fists", "martial_arts", "1d3", False),
    ("Baton", "melee_balanced", "1d6", False),
    ("Combat knife", "melee_finesse", "1d4+1", True),
    ("Fire axe", "melee_power", "1d8+1", True),
    ("Stun gun", "pistols", "1d6", False),
    ("Service pistol", "pistols", "1d8", True),
    ("Shotgun", "rifles", "2d6", True),
    ("Assault rifle", "rifles", "1d10+2", True),
    ("Crossbow", "ballistics", "1d8", True),
    ("Grenade", "throwing", "3d6", True),
    ("Machine gun", "big_guns", "2d8+2", True),
]

SKILLS = {
    "Knowledge (a field)": KNOWLEDGE,
    "Knowledge (Maths)": ("knowledge", "knowledge", "wisdom"),
    "Knowledge (History)": ("wisdom", "wisdom", "knowledge"),
    "Knowledge (Engineering)": ("knowledge", "wisdom", "perception"),
    "Pilot (a vehicle)": ("agility", "perception", "knowledge"),
    "Craft (a trade)": (),
    "Unusual weapon (a kind)": (),
    "Martial arts (a style)": (),
    "Reality bending": (),
}

TRAUMAS = [
    ("Night watch", "Will not sleep unless someone else is awake.", {"perception": 1}, 8),
    ("Headcount", "Counts the people in a room, and counts again.", {"intuition": 1}, 8),
    ("Tremor", "Hands shake whenever it goes quiet.", {"agility": 1}, 12),
    ("Flat voice", "Speaks of horrors as if reading a list.", {"empathy": 1, "charm": 1}, 12),
    ("Open doors", "Cannot stay in a room whose door is shut.", {"composure": 1}, 12),
    ("Lost hours", "Loses stretches of time, and hides it.", {"knowledge": 1, "wisdom": 1}, 16),
    ("No appetite", "Eats only from containers that were sealed.", {"strength": 1}, 8),
    ("Small", "Flinches from raised voices, and obeys them.", {"presence": 2}, 12),
    ("Covered mirrors", "Will not look at a reflection.", {"composure": 1, "perception": 1}, 12),
    ("The passenger", "Consults someone who is not there.", {"wisdom": 2}, 20),
    ("Impostors", "Suspects that a friend has been replaced.", {"empathy": 2}, 20),
    ("Already dead", "Is sure that they did not survive.", {"willpower": 1, "composure": 1}, 24),
]


def starter_library() -> list[Listing]:
    return [
        ItemListing(name="Advanced Power Armor", stats={"strength": 4, "toughness": 4}),
        ItemListing(
            name="Daevite Battle Amulet", supernatural=True, stats={"strength": 2, "toughness": 2}
        ),
        ItemListing(name="Ballistic vest", stats={"toughness": 2, "agility": -1}),
        ItemListing(name="Night-vision goggles", stats={"perception": 2}),
        ItemListing(name="Lockpicks", skills={"lockpick": 2}),
        ItemListing(name="First-aid kit", description="Enough to stop one bleed."),
        ItemListing(name="Radio", description="Reaches the surface, most days."),
        *(
            WeaponListing(name=name, skill=skill, damage=damage, lethal=lethal)
            for name, skill, damage, lethal in WEAPONS
        ),
        EffectListing(name="Combat stimulant", stats={"agility": 2, "composure": -1}, minutes=30),
        EffectListing(name="Sedative", stats={"composure": 2, "perception": -2}, minutes=240),
        EffectListing(name="Dazed", stats={"agility": -2, "perception": -2}, rounds=3),
        EffectListing(
            name="Unseen infection",
            secret=SecretPart(note="It worsens until it is found.", stats={"toughness": -1}),
        ),
        *(SkillListing(name=name, formula=list(formula)) for name, formula in SKILLS.items()),
        *(
            TraumaListing(name=name, quirk=quirk, losses=losses, price=price)
            for name, quirk, losses, price in TRAUMAS
        ),
    ]
