"""What is timed: the requests that have a target, and then every other address that reads."""

import json
import re
from typing import NamedTuple

CSRF = "c" * 32
PARAMETER = re.compile(r"<\w+:(\w+)>")


class Request(NamedTuple):
    method: str
    path: str
    body: str | None
    headers: dict


class Asker:
    def __init__(self, ids, credentials):
        self.ids, self.credentials = ids, credentials

    def api(self, route, body=None, role="player", method=None):
        headers = {"Authorization": f"Bearer {self.credentials[role]['token']}"}
        method = method or ("POST" if body else "GET")
        return Request(
            method, f"/api/v1/{route.format(**self.ids)}", body and json.dumps(body), headers
        )

    def page(self, route, body=None, role="player", **more_headers):
        session = self.credentials[role]["session"]
        headers = {
            "Cookie": f"blackfile_session={session}; blackfile_csrf={CSRF}",
            "X-CSRFToken": CSRF,
            "Content-Type": "application/x-www-form-urlencoded",
            **more_headers,
        }
        return Request("POST" if body else "GET", f"/{route.format(**self.ids)}", body, headers)

    @property
    def baseline(self):
        stock = self.credentials["baseline"]
        return Request(
            "GET", f"/rows/{stock['row']}/", None, {"Authorization": f"Token {stock['token']}"}
        )


SHEET, TABLE = "characters/{character_id}/", "campaigns/{campaign_id}/"


def headline(ask):
    return {
        "API: read a full sheet": ask.api(SHEET),
        "API: roll": ask.api(f"{SHEET}actions/roll/", {"skill": "pistols"}),
        "API: list 50 characters": ask.api(f"{TABLE}characters/?limit=50"),
        "Sheet page, in an encounter": ask.page(SHEET),
        "The same, refreshing itself": ask.page(SHEET, **{"HX-Request": "true"}),
        "Roll from the page": ask.page(f"{SHEET}actions/roll/", "skill=pistols"),
        "GM screen, 6 players and 12 creatures": ask.page(TABLE, role="gm"),
        "Search, a common word": ask.api(f"{TABLE}search/?q=the"),
        "Search, a rare word": ask.api(f"{TABLE}search/?q=lumquen"),
        "Search, three words of the log": ask.page(f"{TABLE}search/?q=agent+takes+leth"),
    }


def writes(ask):
    gm = {"role": "gm"}
    return {
        "POST API messages": ask.api(f"{TABLE}messages/", {"text": "Run."}),
        "POST API dice": ask.api(f"{TABLE}dice/", {"expression": "4d6kh3+2"}),
        "POST API heal": ask.api(f"{SHEET}actions/heal/", {"hp": 1}, **gm),
        "POST API odds": ask.api(f"{SHEET}actions/roll/odds/", {"skill": "pistols"}),
        "POST API next turn": ask.api("encounters/{encounter_id}/next/", {"after": None}, **gm),
        "POST API advance": ask.api(f"{TABLE}clock/advance/", {"minutes": 1}, **gm),
        "POST API roll on a table": ask.api(f"{TABLE}tables/trauma/roll/", {"openly": True}, **gm),
        "POST API new file": ask.api(
            f"{TABLE}files/", {"title": "Notes", "body": "A few words."}, **gm
        ),
        "POST page say": ask.page(f"{TABLE}say/", "text=Run."),
    }


def reads(ask, routes):
    """Each route as a player and as the GM. Those that do not answer 200 are passed over later."""
    for route in routes:
        if set(PARAMETER.findall(route)) <= ask.ids.keys() and not re.search(
            "stream|export", route
        ):
            template = PARAMETER.sub(r"{\1}", route)
            is_api = route.startswith("api/v1/")
            send = ask.api if is_api else ask.page
            for role in ("player", "gm"):
                name = f"GET /{PARAMETER.sub('…', route)} as {role}"
                yield name, send(template.removeprefix("api/v1/"), role=role)
