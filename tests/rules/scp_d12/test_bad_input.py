"""What is turned down, and in which order: forbidden, then invalid, then refused."""

import pytest

from rules.inputs import Given, Json
from tests.rules.harness import forbidden, invalid, refused
from tests.rules.scp_d12.agent import Agent, shooter

HUGE = 10**399
GM_ONLY = [
    "add_effect",
    "remove_effect",
    "heal",
    "condition",
    "trauma",
    "adjust_xp",
    "mark",
    "waive",
    "approve",
    "send_back",
    "kill",
    "give",
    "edit",
    "bring_back",
    "reveal",
    "draw_trauma",
    "reward_play",
    "penalise_abuse",
    "approve_skill",
    "confirm_hit",
    "call_roll",
    "withdraw_call",
]


def corpse():
    hero = Agent()
    hero.gm("kill")
    return hero


@pytest.mark.parametrize(
    ("action", "body", "attr"),
    [
        ("roll", {}, "skill"),
        ("roll", {"skill": "juggling"}, "skill"),
        ("roll", {"skill": "agility"}, "skill"),
        ("roll", {"skill": "pistols", "dice": [13]}, "dice"),
        ("roll", {"skill": "pistols", "dice": [0]}, "dice"),
        ("roll", {"skill": "pistols", "dice": []}, "dice"),
        ("roll", {"skill": "pistols", "dice": [7, 1]}, "dice"),
        ("roll", {"skill": "pistols", "dice": [1, 2, 3]}, "dice"),
        ("roll", {"skill": "pistols", "dice": [3], "pool": "2d6"}, "dice"),
        ("roll", {"skill": "pistols", "dice": [HUGE]}, "dice.0"),
        ("roll", {"skill": "pistols", "pool": "d20"}, "pool"),
        ("roll", {"skill": "pistols", "modifier": 13}, "modifier"),
        ("roll", {"skill": "pistols", "modifier": -13}, "modifier"),
        ("roll", {"skill": "pistols", "luck": 1}, "luck"),
        ("check", {"stats": []}, "stats"),
        ("check", {"stats": ["charm", "wisdom", "agility"]}, "stats"),
        ("check", {"stats": ["charm"], "dice": [3, 4]}, "dice"),
        ("resplit", {"split": {"agility": 3, "perception": -1}}, "split.perception"),
        ("allocate", {"stats": {"agility": -1}}, "stats.agility"),
        ("restore", {"stat": "charm", "pay": {"wisdom": -1}}, "pay.wisdom"),
        ("damage", {"amount": 0}, "amount"),
        ("damage", {"amount": -1}, "amount"),
        ("damage", {"amount": 1.5}, "amount"),
        ("damage", {"amount": "five"}, "amount"),
        ("damage", {"amount": "2d"}, "amount"),
        ("roll", {"skill": "pistols", "modifier": "5"}, "modifier"),
        ("damage", {"amount": True}, "amount"),
        ("damage", {"amount": HUGE}, "amount"),
        ("sanity_damage", {"amount": -1}, "amount"),
        ("heal", {"hp": -1}, "hp"),
        ("resolve", {"due": "trauma"}, "due"),
        ("condition", {"name": "sleepy"}, "name"),
        ("trauma", {"quirk": "Limp", "losses": {"toughness": 1}}, "losses.toughness"),
        ("trauma", {"quirk": "Limp", "losses": {"agility": -1}}, "losses.agility"),
        ("adjust_xp", {"stat": "charm", "amount": HUGE, "reason": "Why not"}, "amount"),
        ("adjust_xp", {"stat": "charm", "amount": 1, "reason": " "}, "reason"),
        ("add_effect", {"name": "Nul\0"}, "name"),
        ("add_effect", {"name": "\u200b"}, "name"),
        ("add_effect", {"name": "x" * 1000}, "name"),
        ("add_effect", {"name": "Drug", "minutes": HUGE}, "minutes"),
        ("add_effect", {"name": "Drug", "secret": {"skills": {"luck": 1}}}, "secret.skills.luck"),
    ],
    ids=lambda value: ascii(value)[:60],
)
def test_a_bad_field_is_named(action, body, attr):
    with invalid(attr):
        shooter(5, tagged=True).gm(action, **body)


@pytest.mark.parametrize(
    ("action", "body"),
    [
        ("buy", {}),
        ("buy", {"stat": "charm", "skill": "sneak"}),
        ("allocate", {}),
        ("heal", {}),
        ("mark", {}),
    ],
)
def test_an_action_must_say_what_it_is_about(action, body):
    with invalid():
        Agent().gm(action, **body)


@pytest.mark.parametrize("body", ["{", "[]", "null", '{"amount": NaN}', b"\xff"])
def test_a_body_must_be_a_json_object(body):
    with invalid():
        Agent().send("damage", Json(body))


@pytest.mark.parametrize(
    ("choices", "attr"),
    [
        ({"stats": {"luck": 4}}, "stats.luck"),
        ({"stats": {"charm": 0}}, "stats.charm"),
        ({"skills": {"juggling": 2}}, "skills"),
        ({"skills": {"sneak": HUGE}}, "skills.sneak"),
        ({"tags": {"magical": "sneak"}}, "tags.magical"),
        ({"tags": {"physical": "juggling"}}, "tags.physical"),
        ({"knowledge": [{"field": "La\0w"}]}, "knowledge.0.field"),
        ({"house": {"skill_cap": 11}}, "skill_cap"),
        ({"house": {"tags": 5}}, "tags"),
        ({"house": {"creation_xp": -1}}, "creation_xp"),
        ({"house": {"creation_xp": 5001}}, "creation_xp"),
        ({"house": {"exploding_dice": True}}, "exploding_dice"),
    ],
)
def test_a_bad_build_or_house_rule_is_named(choices, attr):
    with invalid(attr):
        Agent(**choices)


def test_a_form_may_send_labels_and_numbers_as_text():
    roll = Agent().send("roll", Given({"skill": "Big Guns", "modifier": "-2", "dice": ["9"]}))
    assert (roll["skill"], roll["total"]) == ("big_guns", 8)


@pytest.mark.parametrize("typed", ["five", "9" * 400, "9" * 5000], ids=len)
def test_a_forms_number_must_be_a_sensible_one(typed):
    with invalid("amount"):
        Agent().send("damage", Given({"amount": typed}))


def test_a_near_miss_gets_a_suggestion():
    with invalid("skill", saying="Did you mean Pistols?"):
        Agent().do("roll", skill="pistol")


@pytest.mark.parametrize("action", GM_ONLY)
def test_a_gms_action_is_forbidden_before_its_body_or_the_sheet_is_looked_at(action):
    with forbidden():
        corpse().send(action, Json("{"))


@pytest.mark.parametrize(
    ("action", "body"),
    [
        ("damage", {"amount": 4, "lethal": True, "sanity": 0}),
        ("restore", {"stat": "charm", "price": 0, "reason": "Please"}),
    ],
)
def test_a_gms_field_is_forbidden_before_the_sheet_is_looked_at(action, body):
    with forbidden():
        corpse().do(action, **body)


@pytest.mark.parametrize(
    ("action", "body"),
    [
        ("damage", {"amount": -1, "sanity": 1}),
        ("damage", {"amount": 1, "sanity": -1}),
        ("damage", {"sanity": "lots", "luck": 1}),
        ("restore", {"stat": "luck", "price": 0}),
        ("attack", {"target": "nobody", "weapon": {"skill": "pistols", "damage": 1}}),
        ("attack", {"target": "nobody", "weapon": {"skill": "juggling"}}),
        ("roll", {"skill": "sneak", "dice": [13], "secrecy": "secret"}),
        ("roll", {"skill": "sneak", "pool": "2d6", "secrecy": "secret"}),
    ],
    ids=ascii,
)
def test_what_only_a_gm_may_send_is_forbidden_however_bad_the_body(action, body):
    with forbidden():
        Agent().do(action, **body)


@pytest.mark.parametrize(
    ("action", "body"),
    [
        ("roll", {"skill": "sneak", "dice": [13]}),
        ("resolve", {"due": "breakdown", "dice": [13]}),
        ("heal", {}),
        ("condition", {"name": "therapy", "damage": 1}),
    ],
)
def test_a_fault_that_only_the_rule_can_find_still_outranks_a_wrong_status(action, body):
    with invalid():
        corpse().gm(action, **body)


def test_a_wrong_status_outranks_any_other_refusal():
    with refused("not_active"):
        corpse().do("buy", stat="charm")


def test_a_bad_body_comes_before_a_refusal():
    with invalid("skill"):
        corpse().do("roll", skill="juggling")
    with refused("not_active"):
        corpse().do("roll", skill="sneak", dice=[9])


def test_impossible_dice_come_before_a_refusal_by_the_rules():
    with invalid("dice"):
        Agent().do("resolve", due="breakdown", dice=[13])
    with invalid("dice"):
        Agent().do("roll", skill="sneak", dice=[7, 7])
