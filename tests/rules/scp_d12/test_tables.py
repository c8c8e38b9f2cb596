from tests.rules.scp_d12.agent import Agent

GROUPS = {
    "physical": "strength toughness agility",
    "mental": "knowledge willpower wisdom",
    "social": "presence composure charm",
    "psychological": "intuition empathy perception",
}
FORMULAS = {
    "melee_power": "strength strength toughness",
    "melee_balanced": "strength agility toughness",
    "melee_finesse": "agility agility toughness",
    "martial_arts": "strength agility toughness",
    "pistols": "agility agility perception",
    "rifles": "perception perception agility",
    "big_guns": "strength perception agility",
    "throwing": "strength perception agility",
    "ballistics": "agility perception toughness",
    "advanced_ballistics": "agility perception knowledge",
    "sneak": "agility perception composure",
    "lockpick": "agility agility perception",
    "traps": "agility perception knowledge",
    "stealing": "agility perception willpower",
    "acrobatics": "agility agility strength",
    "athletics": "strength toughness agility",
    "diplomacy": "charm charm empathy",
    "lying": "wisdom charm empathy",
    "intimidation": "presence presence strength",
}


def test_an_ordinary_person_has_twelve_stats_at_four_in_four_groups():
    assert {key: (row["group"], row["value"]) for key, row in Agent().view["stats"].items()} == {
        stat: (group, 4) for group, stats in GROUPS.items() for stat in stats.split()
    }


def test_everyone_has_every_listed_skill_at_one():
    skills = Agent().view["skills"]
    assert {key: " ".join(row["formula"]) for key, row in skills.items()} == FORMULAS
    assert {row["rank"] for row in skills.values()} == {1}


def test_the_house_rules_start_at_their_defaults():
    assert Agent().house.model_dump() == {
        "stat_prices": "doubling",
        "skill_cap": 10,
        "tags": 3,
        "double_one_fails": True,
        "recovery": "literal",
        "panic": "grouped",
        "toughness_drain": False,
        "lethal_sanity": "half",
        "earning_rolls": "all",
        "creation_xp": 250,
    }
