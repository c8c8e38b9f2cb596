"""Schemathesis against a running server. To look harder, raise FUZZ_EXAMPLES or set FUZZ_SEED."""

import os
import re
from collections import Counter, defaultdict

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_headers_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from rules.registry import GAMES
from tests.support.api import Game
from tests.support.discord import URLS, Discord
from tests.support.routes import OPERATIONS, SKILLS, furnish

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "3"))
SEED = int(os.environ.get("FUZZ_SEED", "1"))
CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_headers_conformance,
    response_schema_conformance,
]
POSITIVE = GenerationMode.POSITIVE
ENDLESS = "campaigns/{campaign_id}/stream/"
# These take away what others need, so each is followed by a new campaign.
USES_THINGS_UP = re.compile(
    r"^DELETE (?!me/)|^PATCH members|/(delete|end|leave|take-back|undo)/$|^POST blind-rolls"
)
NEEDS_A_PLANNED_SESSION = re.compile(r"^DELETE sessions| sessions/.*/answer/")
# By the last part of the address: bodies whose rules the schema cannot express.
HARD_TO_GUESS = {
    "advance": {"minutes": 60},
    "forecast": {"minutes": 60},
    "library": {"kind": "item", "listing": {"name": "Rope"}},
    "condition": {"name": "bleeding"},
    "call_roll": {"skill": "listen"},
    "adjust_xp": {"stat": "charm", "amount": 1, "reason": "Wit"},
    "end": {"blind_rolls": "reveal"},
}


def applies(operation, system):
    action = re.search(r"^characters/.*/actions/(\w+)/", operation.route)
    elsewhere = {key for game in GAMES.values() for key in game.actions} - {*GAMES[system].actions}
    return operation.route != ENDLESS and not (action and action[1] in elsewhere)


class Fuzzer:
    def __init__(self, site, system):
        self.system = system
        self.gm, self.player = map(site.add_user, ["gwen", "ana"])
        config = schemathesis.Config.from_dict({"generation": {"with-security-parameters": False}})
        self.schema = schemathesis.openapi.from_url(
            f"{site.url}/api/v1/schema/", config=config, timeout=60
        )
        self.session = requests.Session()
        self.statuses = defaultdict(Counter)
        self.failures = {}
        self.new_campaign()

    def new_campaign(self):
        self.game = Game(self.gm, self.player, system=self.system)
        self.ids = furnish(self.game, self.player)

    def fuzz(self, operation):
        ids = self.ids_for(operation)
        described = self.schema[f"/api/v1/{operation.route}"][operation.method]
        if described.body and (body := HARD_TO_GUESS.get(operation.route.split("/")[-2])):
            self.send(operation, described.Case(body=body, media_type="application/json"), ids)
        for mode in GenerationMode if described.body or described.query else [POSITIVE]:
            self.generate(operation, described, mode, ids)
        if USES_THINGS_UP.search(str(operation)):
            self.new_campaign()

    def ids_for(self, operation):
        ids = dict(self.ids)
        if "/library/" in operation.route:
            ids["key"] = ids["listing"]
        if action := re.search(r"^characters/.*/actions/(\w+)/", operation.route):
            ids["character_id"] = self.subject_for(action[1])["id"]
        if NEEDS_A_PLANNED_SESSION.search(str(operation)):
            ids["session_id"] = self.gm.post(f"{self.game.path}sessions/")["id"]
        return ids

    def subject_for(self, key):
        """A new character, in a state that the action accepts."""
        action, path = GAMES[self.system].actions.get(key), f"{self.game.path}characters/"
        if key in ("copy", "reveal"):
            return self.game.character(kind="npc")
        if not action or "active" in action.statuses:
            return self.game.character(self.player)
        if "draft" in action.statuses:
            return self.player.post(path, name="Draft")
        return self.gm.act(self.game.character(self.player), "kill")["character"]

    def make_real(self, case):
        """The schema cannot list a campaign's names, and a random one is only ever refused."""
        real = {
            "skill": SKILLS[self.system][1],
            "target": self.ids["character_id"],
            "character": self.ids["character_id"],
            "characters": [self.ids["character_id"]],
            "file": self.ids["file_id"],
            "player": "ana",
            "expression": "2d6+1",
            "url": URLS["table"],
            "name": "Site 19",
            "title": "A title",
            "text": "1 Crows",
        }
        case.headers = {}
        if isinstance(case.body, dict) and case.media_type == "application/json":
            case.body |= {field: real[field] for field in real.keys() & case.body.keys()}

    def generate(self, operation, described, mode, ids):
        @seed(SEED)
        @settings(
            max_examples=EXAMPLES,
            phases=[Phase.generate],
            deadline=None,
            suppress_health_check=list(HealthCheck),
        )
        @given(described.as_strategy(mode))
        def attempt(case):
            if mode is POSITIVE:
                self.make_real(case)
            self.send(operation, case, ids)

        attempt()

    def send(self, operation, case, ids):
        case.path_parameters = {name: ids[name] for name in re.findall(r"{(\w+)}", operation.route)}
        for caller in [self.gm, self.player] if operation.method == "GET" else [self.gm]:
            token = {"Authorization": f"Bearer {caller.token}"}
            response = case.call(headers=token, session=self.session, timeout=60)
            self.statuses[operation][response.status_code] += 1
            try:
                case.validate_response(response, checks=CHECKS)
            except BaseExceptionGroup as found:
                self.failures[str(operation)] = f"{found.exceptions[0]}\n{case.body!r:.500}"


@pytest.mark.parametrize("system", GAMES)
def test_no_server_error_and_no_reply_outside_the_schema(embedded, system):
    with Discord() as discord:
        discord.stand_in_for(embedded)
        embedded.serve()
        fuzzer = Fuzzer(embedded, system)
        operations = [operation for operation in OPERATIONS if applies(operation, system)]
        for operation in operations:
            fuzzer.fuzz(operation)

    statuses = fuzzer.statuses
    never_accepted = [str(each) for each in operations if min(statuses[each]) > 299]
    replies = sum(statuses.values(), Counter())
    print(f"{len(operations)} operations, {len(never_accepted)} never accepted: {replies}")  # noqa: T201
    assert not fuzzer.failures, "\n\n".join(map("\n".join, fuzzer.failures.items()))
    assert "Traceback" not in embedded.output, embedded.output
    assert len(never_accepted) < len(operations) / 3, never_accepted
