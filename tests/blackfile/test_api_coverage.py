"""Everything that a page does, the API does. A new page must be listed here."""

import json

import pytest
from django.urls import get_resolver

from rules.registry import GAMES
from tests.support.routes import OPERATIONS

ACTIONS = [each for game in GAMES.values() for each in game.actions.items()]
CAMPAIGN = "campaigns/{campaign_id}"
CHARACTER = "characters/{character_id}"
ENCOUNTER = "encounters/{encounter_id}"
FILE = "files/{file_id}"
LISTING = f"{CAMPAIGN}/library/{{key}}"
SESSION = "sessions/{session_id}"
TABLE = f"{CAMPAIGN}/tables/{{table_id}}"
WEBHOOK = f"{CAMPAIGN}/webhooks/{{audience}}"

# For each page's name, the methods and routes that do the same.
IN_THE_API = {
    "home": ["GET campaigns"],
    "account": ["GET me", "POST me/password"],
    "accounts": ["GET accounts"],
    "reset-link": ["POST accounts/{user_id}/reset-link"],
    "tokens": ["GET me/tokens"],
    "new-token": ["POST me/tokens"],
    "revoke-token": ["DELETE me/tokens/{token_id}"],
    "calendar-link": ["POST me/calendar", "DELETE me/calendar"],
    # Campaigns and their people
    "new-campaign": ["POST campaigns"],
    "campaign": [f"GET {CAMPAIGN}", f"GET {CAMPAIGN}/blind-rolls", f"GET {CAMPAIGN}/encounters"],
    "settings": [f"PATCH {CAMPAIGN}"],
    "delete-campaign": [f"POST {CAMPAIGN}/delete"],
    "import-campaign": ["POST campaigns/import"],
    "export": [f"GET {CAMPAIGN}/export"],
    "export-mine": [f"GET {CAMPAIGN}/export/mine"],
    "people": [f"GET {CAMPAIGN}/members", f"GET {CAMPAIGN}/invites"],
    "change-role": ["PATCH members/{member_id}"],
    "remove-member": ["DELETE members/{member_id}"],
    "create-invite": [f"POST {CAMPAIGN}/invites"],
    "revoke-invite": ["DELETE invites/{code}"],
    "join": ["POST invites/{code}/accept"],
    "webhooks": [f"GET {CAMPAIGN}/webhooks"],
    "connect-webhook": [f"PUT {WEBHOOK}"],
    "resume-webhook": [f"POST {WEBHOOK}/resume"],
    "remove-webhook": [f"DELETE {WEBHOOK}"],
    # The log
    "log": [f"GET {CAMPAIGN}/log"],
    "stream": [f"GET {CAMPAIGN}/stream"],
    "search": [f"GET {CAMPAIGN}/search"],
    "say": [f"POST {CAMPAIGN}/messages"],
    "dice": [f"POST {CAMPAIGN}/dice"],
    "undo": ["GET entries/{entry_id}/undo", "POST entries/{entry_id}/undo"],
    "reveal-roll": ["POST blind-rolls/{roll_id}/reveal"],
    "discard-roll": ["POST blind-rolls/{roll_id}/discard"],
    "decide-rolls": ["POST blind-rolls/{roll_id}/reveal", "POST blind-rolls/{roll_id}/discard"],
    # The library and tables
    "library": [f"GET {CAMPAIGN}/library"],
    "new-listing": [f"POST {CAMPAIGN}/library"],
    "listing": [f"GET {LISTING}", f"PUT {LISTING}"],
    "delete-listing": [f"DELETE {LISTING}"],
    "tables": [f"GET {CAMPAIGN}/tables"],
    "pick-table": [f"GET {CAMPAIGN}/tables"],
    "new-table": [f"POST {CAMPAIGN}/tables"],
    "table-preview": [f"POST {CAMPAIGN}/table-preview"],
    "table": [f"GET {TABLE}", f"PUT {TABLE}"],
    "roll-on-table": [f"POST {TABLE}/roll"],
    "delete-table": [f"DELETE {TABLE}"],
    # Characters
    "cast": [f"GET {CAMPAIGN}/characters"],
    "memorial": [f"GET {CAMPAIGN}/memorial"],
    "new-character": [f"POST {CAMPAIGN}/characters", f"POST {CAMPAIGN}/characters/preview"],
    "new-npc": [f"POST {CAMPAIGN}/characters"],
    "sheet": [f"GET {CHARACTER}"],
    "story": [f"GET {CHARACTER}/chart", f"GET {CHARACTER}/mentions"],
    "working": [f"GET {CHARACTER}/working"],
    "ledger": [f"GET {CHARACTER}/ledger"],
    "write": [f"PATCH {CHARACTER}"],
    "portrait": [f"{method} {CHARACTER}/portrait" for method in ("GET", "POST", "DELETE")],
    "revise": [f"POST {CHARACTER}/actions/revise"],
    "hand-over": [f"POST {CHARACTER}/actions/hand_over"],
    "copy": [f"POST {CHARACTER}/actions/copy"],
    "delete-character": [f"DELETE {CHARACTER}"],
    "action": [f"POST {CHARACTER}/actions/{key}" for key, _ in ACTIONS],
    "odds": [f"POST {CHARACTER}/actions/{key}/odds" for key, it in ACTIONS if it.has_odds()],
    "action-on-many": [f"POST {CAMPAIGN}/actions/{{key}}"],
    # Sessions, the clock and encounters
    "sessions": [f"GET {CAMPAIGN}/sessions"],
    "plan-session": [f"POST {CAMPAIGN}/sessions"],
    "session": [f"GET {SESSION}"],
    "edit-session": [f"PATCH {SESSION}"],
    "cancel-session": [f"DELETE {SESSION}"],
    "answer-session": [f"POST {SESSION}/answer"],
    "start-session": [f"POST {SESSION}/start"],
    "end-session": [f"POST {SESSION}/end"],
    "draft-recap": [f"POST {SESSION}/recap"],
    "spread": [f"GET {CAMPAIGN}/free-xp", f"POST {CAMPAIGN}/free-xp/spread"],
    "advance": [f"POST {CAMPAIGN}/clock/advance"],
    "forecast": [f"POST {CAMPAIGN}/clock/forecast"],
    "round": [f"POST {CAMPAIGN}/clock/round"],
    "pace": [f"PATCH {CAMPAIGN}/clock"],
    "open-encounter": [f"POST {CAMPAIGN}/encounters"],
    "join-encounter": [f"POST {ENCOUNTER}/join"],
    "leave-encounter": [f"POST {ENCOUNTER}/leave"],
    "move-up": [f"POST {ENCOUNTER}/order"],
    "next-turn": [f"POST {ENCOUNTER}/next"],
    "end-encounter": [f"POST {ENCOUNTER}/end"],
    # Case files
    "files": [f"GET {CAMPAIGN}/files"],
    "new-file": [f"POST {CAMPAIGN}/files"],
    "preview": [f"POST {CAMPAIGN}/files/preview"],
    "link-names": [f"GET {CAMPAIGN}/link-names"],
    "file": [f"GET {FILE}", f"POST {FILE}/mark-read"],
    "edit-file": [f"PATCH {FILE}"],
    "share-file": [f"PATCH {FILE}", f"GET {FILE}/readers"],
    "bin-file": [f"DELETE {FILE}"],
    "unbin-file": [f"POST {FILE}/unbin"],
    "shred-file": [f"POST {FILE}/shred"],
    "versions": [f"GET {FILE}/versions"],
    "version": [f"GET {FILE}/versions/{{number}}", f"POST {FILE}/versions/{{number}}/restore"],
    "uploads": [f"GET {CAMPAIGN}/uploads", f"POST {CAMPAIGN}/uploads"],
    "upload": ["GET uploads/{upload_id}"],
    "delete-upload": ["DELETE uploads/{upload_id}"],
    "handouts": [f"GET {CAMPAIGN}/handouts"],
    "show-handout": [f"POST {CAMPAIGN}/handouts"],
    "take-back": ["POST handouts/{handout_id}/take-back"],
    "put-away": ["POST handouts/{handout_id}/put-away"],
    "vault-imports": [f"GET {CAMPAIGN}/vault-imports", f"POST {CAMPAIGN}/vault-imports"],
}

ONLY_A_PAGE = {
    "setup": "It makes the first account, before which there can be no token.",
    "sign-in": "A token takes the place of signing in.",
    "sign-out": "Revoking a token takes its place.",
    "reset-password": "It is for someone who cannot sign in, and the link is their credential.",
    "calendar": "It is already a feed for programs, with a credential of its own.",
    "rules": "It is prose. The house rules that it quotes come with the campaign.",
    "api-docs": "It describes the API.",
    "api-schema": "It describes the API.",
}


def test_every_page_is_listed():
    pages = [name for name in get_resolver().reverse_dict if isinstance(name, str)]
    assert sorted(pages) == sorted([*IN_THE_API, *ONLY_A_PAGE])


def test_what_is_listed_is_in_the_api():
    listed = {f"{each}/" for operations in IN_THE_API.values() for each in operations}
    assert listed - set(map(str, OPERATIONS)) == set()


@pytest.mark.django_db
def test_the_schema_has_every_operation_with_its_reply_errors_and_headers(client):
    paths = json.loads(client.get("/api/v1/schema/").content)["paths"]
    assert sum(map(len, paths.values())) == len(OPERATIONS)
    for method, route in OPERATIONS:
        described = paths[f"/api/v1/{route}"][method.lower()]
        (status, success), errors = sorted(described["responses"].items())
        assert status == "204" or success["content"], route
        assert errors[0] == "4XX", route
        assert errors[1]["content"]["application/json"]["schema"]["$ref"].endswith("/ErrorReply")
        assert described["description"], route
        needed = {"POST": "Idempotency-Key", "PUT": "If-Match", "PATCH": "If-Match"}.get(method)
        assert not needed or needed in [each["name"] for each in described["parameters"]], route
