"""The game's fixed lists and limits."""

from rules.phrases import titled

GOVERNS = {
    "dexterity": "Ranged weapons, reflexes",
    "wisdom": "Sanity, will saves",
    "constitution": "How many wounds kill",
    "strength": "Melee, throwing",
    "charisma": "Psychic power, wealth",
    "intelligence": "Trained skills, the occult",
}

STATS = {stat: titled(stat) for stat in GOVERNS}

BUILT_IN_SKILLS = {
    "reflex": "dexterity",
    "firearms": "dexterity",
    "will": "wisdom",
    "listen": "wisdom",
    "toughness": "constitution",
    "fortitude": "strength",
    "melee": "strength",
    "throwing": "strength",
    "wealth": "charisma",
    "psychic": "charisma",
    "occult": "intelligence",
}

ORDINARY = 10
ANY_STATS = range(1, 21)
PLAYER_STATS = range(3, 19)
STAT_DICE = 3
STAT_DIE_SIDES = 6
SIDES = 20
TRAINED_TARGET = 20
SANITY_PER_WISDOM = 10
INTELLIGENCE_PER_SKILL = 4
