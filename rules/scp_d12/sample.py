from rules.sample import Sample

REYES, OKAFOR, PIKE = "Agent Mara Reyes", "Dr Ilse Okafor", "Corporal Tom Pike"

SAMPLE = Sample(
    name="Sample: The Drowned Wing",
    cast=[
        {
            "name": REYES,
            "stats": {"agility": 5, "perception": 5, "composure": 5},
            "skills": {"pistols": 6, "sneak": 5, "lockpick": 4, "athletics": 4, "lying": 3},
            "knowledge": [{"field": "Forensics", "rank": 3}, {"field": "Law", "rank": 2}],
            "tags": {"physical": "pistols", "social": "sneak", "psychological": "lockpick"},
        },
        {
            "name": OKAFOR,
            "stats": {"strength": 3, "knowledge": 6, "wisdom": 5, "empathy": 5},
            "skills": {"diplomacy": 5, "traps": 3},
            "knowledge": [{"field": "Memetics", "rank": 6}, {"field": "History", "rank": 4}],
            "tags": {"mental": "Knowledge (Memetics)", "social": "diplomacy", "physical": "traps"},
        },
        {
            "name": PIKE,
            "stats": {"strength": 5, "toughness": 6, "charm": 3},
            "skills": {"rifles": 6, "athletics": 5, "intimidation": 4, "throwing": 3},
            "knowledge": [{"field": "Engineering", "rank": 3}, {"field": "Tactics", "rank": 3}],
            "tags": {"psychological": "rifles", "physical": "athletics", "social": "intimidation"},
        },
        {
            "name": "The Night Porter",
            "kind": "npc",
            "stats": {"strength": 9, "toughness": 8, "perception": 7},
            "skills": {"martial_arts": 7, "sneak": 9},
        },
    ],
    sessions=[
        (
            "High water",
            [
                (REYES, "give", {"listing": "Service pistol"}),
                (PIKE, "give", {"listing": "Assault rifle"}),
                (OKAFOR, "give", {"listing": "First-aid kit"}),
                (REYES, "roll", {"skill": "lockpick", "dice": [5, 5]}),
                (OKAFOR, "roll", {"skill": "Knowledge (Memetics)", "dice": [6, 4]}),
                (PIKE, "roll", {"skill": "athletics", "dice": [4, 5]}),
                (REYES, "roll", {"skill": "pistols", "dice": [6, 5]}),
            ],
        ),
        (
            "What the pumps brought up",
            [
                (
                    OKAFOR,
                    "add_effect",
                    {
                        "name": "The tide's whisper",
                        "permanent": True,
                        "supernatural": True,
                        "stats": {"intuition": 2},
                        "secret": {"note": "It wants her back in the water.", "all": -1},
                    },
                ),
                (REYES, "roll", {"skill": "sneak"}),
                (PIKE, "roll", {"skill": "rifles"}),
                (PIKE, "damage", {"amount": 9, "lethal": True}),
                (OKAFOR, "check", {"stats": ["willpower"]}),
                (OKAFOR, "sanity_damage", {"amount": 5}),
                (REYES, "damage", {"amount": 3}),
            ],
        ),
    ],
    free_xp=10,
)
