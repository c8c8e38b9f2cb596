"""What a new campaign's library holds. The cheap handgun is the game's; the rest are ours."""

from rules.cthulhu_lite.occult import PowerListing, RitualListing
from rules.cthulhu_lite.sheet import LiteItem, LiteOutcome, LiteScene, LiteSheet
from rules.cthulhu_lite.skills import LiteSkillListing, ProfessionListing
from rules.cthulhu_lite.weapons import BARE_HANDS, LiteWeaponListing
from rules.fields import Remark
from rules.gear import Gift, take
from rules.library import Listing

SKILLS = {
    "dexterity": ["Drive", "Lockpicking", "Sleight of hand", "Stealth"],
    "wisdom": ["First aid", "Insight", "Spot", "Survival"],
    "constitution": ["Endurance"],
    "strength": ["Climb", "Swim"],
    "charisma": ["Bluff", "Intimidate", "Persuade"],
    "intelligence": ["History", "Languages", "Law", "Medicine", "Repair", "Research", "Science"],
}

PROFESSIONS = {
    "Antiquarian": "history languages occult research spot wealth",
    "Clergy": "history insight languages occult persuade will",
    "Criminal": "bluff lockpicking melee reflex sleight_of_hand stealth",
    "Detective": "firearms insight intimidate law listen spot",
    "Doctor": "first_aid insight medicine science wealth will",
    "Journalist": "bluff drive listen persuade research spot",
    "Medium": "bluff insight listen occult psychic will",
    "Sailor": "climb endurance fortitude repair swim throwing",
    "Security guard": "firearms intimidate listen melee spot toughness",
    "Soldier": "firearms first_aid fortitude survival throwing toughness",
}

WEAPONS = [
    ("Cheap handgun", "firearms", 13, 2),
    ("Hunting rifle", "firearms", 15, 3),
    ("Shotgun", "firearms", 16, 4),
    ("Fists", BARE_HANDS.skill, BARE_HANDS.damage_dc, BARE_HANDS.wounds),
    ("Knife", "melee", 7, 1),
    ("Club", "melee", 5, 2),
    ("Axe", "melee", 10, 3),
    ("Thrown brick", "throwing", 3, 1),
]

ITEMS = {
    "Medical supplies": "Heal wounds, by as much as the GM says.",
    "A good book": "An evening with it restores some sanity.",
    "Torch": "The battery is not new.",
    "Camera": "It sometimes sees more than you did.",
}


class LiteItemListing(Gift):
    kind = "item"
    plural = "Items"

    description: Remark = ""

    def summary(self) -> str:
        return self.description

    def given_to(self, sheet: LiteSheet, scene: LiteScene) -> LiteOutcome:
        return take(sheet, LiteItem(id=scene.dice.new_id(), **dict(self)))


def starter_library() -> list[Listing]:
    return [
        *(LiteItemListing(name=name, description=about) for name, about in ITEMS.items()),
        *(
            LiteWeaponListing(name=name, skill=skill, damage_dc=damage_dc, wounds=wounds)
            for name, skill, damage_dc, wounds in WEAPONS
        ),
        *(
            LiteSkillListing(name=name, stat=stat)
            for stat, names in SKILLS.items()
            for name in names
        ),
        *(ProfessionListing(name=name, skills=keys.split()) for name, keys in PROFESSIONS.items()),
        PowerListing(name="Psychometry", checks=2, description="Feel an object's worst moment."),
        RitualListing(
            name="Bar the threshold",
            checks=3,
            penalty=2,
            description="Nothing uninvited crosses it before dawn.",
            tools="Salt, an iron nail, and the true name of the house",
            mishap="It holds, but only from the inside",
        ),
    ]
