"""The schema says what each action takes and gives, and real replies keep to it."""

import pytest
from drf_spectacular.generators import SchemaGenerator
from jsonschema import Draft202012Validator

from rules.registry import GAMES
from tests.support.api import Game

ACTIONS = sorted({key for game in GAMES.values() for key in game.actions})


class Schema:
    def __init__(self):
        self.whole = SchemaGenerator().get_schema(public=True)
        self.types = self.whole["components"]["schemas"]

    def route(self, action):
        return self.whole["paths"][f"/api/v1/characters/{{character_id}}/actions/{action}/"]["post"]

    def body(self, action):
        return self.route(action)["requestBody"]["content"]["application/json"]["schema"]

    def reply(self, action):
        return self.route(action)["responses"]["200"]["content"]["application/json"]["schema"]

    def results(self, action):
        reply = self._followed(self.reply(action))
        replies = map(self._followed, reply["anyOf"]) if "anyOf" in reply else [reply]
        entries = (self._followed(each["properties"]["entry"]) for each in replies)
        return [self._followed(entry["properties"]["result"]) for entry in entries]

    def faults(self, part, value):
        validator = Draft202012Validator({**part, "components": self.whole["components"]})
        return [error.message for error in validator.iter_errors(value)]

    def _followed(self, reference):
        return self.types[reference["$ref"].rpartition("/")[2]]


@pytest.fixture(scope="module")
def schema():
    return Schema()


@pytest.mark.parametrize("action", ACTIONS)
def test_each_route_has_the_closed_result_of_each_game_with_that_action(schema, action):
    declared = {game.actions[action].result for game in GAMES.values() if action in game.actions}
    found = [
        (set(each["properties"]), set(each.get("required", ())), each["additionalProperties"])
        for each in schema.results(action)
    ]
    assert len(found) == len(declared)
    for result in declared:
        assert (set(result.__annotations__), result.__required_keys__, False) in found


def test_no_two_results_share_a_name():
    results = {action.result for game in GAMES.values() for action in game.actions.values()}
    assert len({result.__name__ for result in results}) == len(results)


@pytest.mark.parametrize(
    ("system", "roll", "body"),
    [("scp-d12", "roll", {"skill": "sneak"}), ("cthulhu-lite", "check", {"skill": "will"})],
)
def test_real_replies_fit_the_schema(schema, gm, player, system, roll, body):
    game = Game(gm, player, system=system)
    hero, beast = game.character(player), game.character(name="Beast", kind="npc")
    game.start()
    for caller, character, action, sent in [
        (player, hero, roll, body),
        (player, hero, roll, body | {"secrecy": "private"}),
        (player, hero, roll, body | {"secrecy": "blind"}),
        (gm, hero, roll, body | {"secrecy": "secret"}),
        (gm, beast, roll, body),
        (player, hero, "damage", {"amount": "1d4"}),
        (player, hero, "sanity_damage", {"amount": 2}),
        (gm, hero, "heal", {"sanity": 1}),
        (gm, hero, "call_roll", body),
        (gm, hero, "clearance", {"level": 3}),
        (gm, beast, "damage", {"amount": 500}),
        (player, hero, "retire", {}),
    ]:
        assert schema.faults(schema.body(action), sent) == [], action
        assert schema.faults(schema.reply(action), caller.act(character, action, **sent)) == []


def test_one_games_result_does_not_fit_the_others_sheet(schema, gm, hero):
    reply = gm.act(hero, "damage", amount=1)
    reply["entry"]["result"] = {"amount": 1}
    assert schema.faults(schema.reply("damage"), reply)


@pytest.mark.parametrize(
    ("action", "body", "allowed"),
    [
        ("damage", {"amount": 1}, True),
        ("damage", {"amount": "2d6+1"}, True),
        ("heal", {"hp": 0, "sanity": "d4"}, True),
        ("damage", {}, False),
        ("damage", {"amount": 0}, False),
        ("damage", {"amount": 10_001}, False),
        ("damage", {"amount": 1.5}, False),
        ("damage", {"amount": True}, False),
        ("damage", {"amount": ""}, False),
        ("damage", {"amount": "1+" * 100 + "1"}, False),
        ("rename", {"name": ""}, False),
        ("trauma", {"quirk": "Hums", "losses": {"agility": 1}}, True),
        ("trauma", {"quirk": "Hums", "losses": {"toughness": 1}}, False),
        ("clearance", {"level": 6}, False),
    ],
)
def test_the_schema_and_the_server_agree_on_a_body(schema, gm, hero, action, body, allowed):
    status = gm.send("POST", f"characters/{hero['id']}/actions/{action}/", body).status_code
    assert status == (200 if allowed else 400)
    assert (schema.faults(schema.body(action), body) == []) == allowed


@pytest.mark.parametrize(("action", "needed"), [("damage", True), ("retire", False)])
def test_a_body_is_required_if_every_game_needs_one(schema, action, needed):
    assert schema.route(action)["requestBody"].get("required", False) == needed
