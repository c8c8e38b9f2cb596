"""The game's fixed lists and limits."""

from rules.phrases import titled

STATS = {
    stat: titled(stat)
    for stat in ("dexterity", "wisdom", "constitution", "strength", "charisma", "intelligence")
}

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
PLAYER_STATS = range(3, 19)
SIDES = 20
TRAINED_TARGET = 20
SANITY_PER_WISDOM = 10
INTELLIGENCE_PER_SKILL = 4
