from rules.sample import Sample, SampleFile, SamplePlan

REYES, OKAFOR, PIKE = "Agent Mara Reyes", "Dr Ilse Okafor", "Corporal Tom Pike"

WATERLINE = f"""\
**Class:** Euclid

## Containment procedures

The pumps in [[The Drowned Wing]] run day and night. Nobody goes down alone, and ||2: nobody \
answers the house telephone||.

## Description

A tide mark on the walls of a dry corridor. It rises a hand's width each night. Whoever stands \
below it ||3: drowns, slowly, in open air.||

## Addendum

[[{OKAFOR}]] has asked three times to measure it again. ||4: The first two requests are dated \
before she was hired.||

%%It marks where the water will be. [[The Night Porter]] is only getting the rooms ready.%%"""

WING = f"""\
The east basement of a seaside hotel, shut since the flood of 1953.

- **The pump room.** [[{PIKE}]] holds the only key.
- **The long corridor.** [[The Waterline]] is at chest height.
- **Room 9.** ||2: The bed is made every morning. We do not employ a maid.||

%%In Room 9 they find [[A card from the front desk]].%%"""

CARD = """\
*Damp, and in a beautiful hand:*

> The management regrets the noise of the pumps, and will have it stopped tonight. Your three \
rooms are ready. You will not need your coats.

%%This is a handout. Once a player has joined, tap **Hand out…** and it opens on their screen.%%"""

PREP = f"""\
- The pumps stop at midnight, and [[The Waterline]] reaches the stairs.
- Hand out [[A card from the front desk]], if they have not found it.
- [[The Night Porter]] greets [[{OKAFOR}]] by name. Call for a Willpower check."""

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
                (PIKE, "clearance", {"level": 1}),
                (REYES, "clearance", {"level": 2}),
                (OKAFOR, "clearance", {"level": 3}),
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
    files=[
        SampleFile("The Waterline", "anomaly", WATERLINE),
        SampleFile("The Drowned Wing", "place", WING),
        SampleFile("A card from the front desk", "clue", CARD, shared=False),
    ],
    planned=SamplePlan("Late checkout", PREP),
)
