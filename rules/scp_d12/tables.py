"""The game's fixed lists and limits."""

from rules.phrases import titled

Formula = tuple[str, str, str]

GROUPS = {
    "physical": ("strength", "toughness", "agility"),
    "mental": ("knowledge", "willpower", "wisdom"),
    "social": ("presence", "composure", "charm"),
    "psychological": ("intuition", "empathy", "perception"),
}
GROUP_OF = {stat: group for group, stats in GROUPS.items() for stat in stats}
STATS = {stat: titled(stat) for stat in GROUP_OF}

COMBAT_SKILLS: dict[str, Formula] = {
    "melee_power": ("strength", "strength", "toughness"),
    "melee_balanced": ("strength", "agility", "toughness"),
    "melee_finesse": ("agility", "agility", "toughness"),
    "martial_arts": ("strength", "agility", "toughness"),
    "pistols": ("agility", "agility", "perception"),
    "rifles": ("perception", "perception", "agility"),
    "big_guns": ("strength", "perception", "agility"),
    "throwing": ("strength", "perception", "agility"),
    "ballistics": ("agility", "perception", "toughness"),
    "advanced_ballistics": ("agility", "perception", "knowledge"),
}
FORMULAS: dict[str, Formula] = {
    **COMBAT_SKILLS,
    "sneak": ("agility", "perception", "composure"),
    "lockpick": ("agility", "agility", "perception"),
    "traps": ("agility", "perception", "knowledge"),
    "stealing": ("agility", "perception", "willpower"),
    "acrobatics": ("agility", "agility", "strength"),
    "athletics": ("strength", "toughness", "agility"),
    "diplomacy": ("charm", "charm", "empathy"),
    "lying": ("wisdom", "charm", "empathy"),
    "intimidation": ("presence", "presence", "strength"),
}
SKILLS = {skill: titled(skill) for skill in FORMULAS}

ORDINARY = 4
LOWEST_DRAFT_STAT = 2
NATURAL_CAP = 8
EQUIPMENT_CAP = 10
SUPERNATURAL_CAP = 12
TARGET = 12

MAX_INVENTED_SKILLS = 60
