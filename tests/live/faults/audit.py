"""What must be true of a campaign's rows, whatever has gone wrong around them."""

import json
from copy import deepcopy

from characters.models import COLUMNS
from rules.changes import replay
from rules.scp_d12.sheet import ScpSheet

FULL_HP, HP_AN_HOUR = 12, 6


def entries_of(cluster, game):
    rows = cluster.query(
        f"SELECT * FROM campaign_entry WHERE campaign_id = '{game.id}' ORDER BY position"
    )
    return [row | {"changes": _decoded(row["changes"])} for row in rows]


def stored_sheet(cluster, character):
    [row] = cluster.query(f"SELECT * FROM characters_character WHERE id = '{character['id']}'")
    columns = {column: row[column] for column in COLUMNS}
    return ScpSheet.model_validate(_decoded(row["document"]) | columns)


def replayed_sheet(entries, character):
    """Fails if a change did not start from where the one before it ended, or if an hour's
    recovery came early, twice or not at all."""
    sheet = None
    for entry in entries:
        before = deepcopy(sheet)
        for change in entry["changes"]:
            if change["subject"] != character["id"]:
                continue
            if change["path"]:
                assert _value_at(sheet, change["path"]) == change["before"], entry
                replay(sheet, change)
            else:
                sheet = deepcopy(change["after"])
        if entry["action"] == "recovery" and entry["subject_id"] == character["id"]:
            _check_recovery(before["hp"], sheet["hp"], entry["minute"])
    return ScpSheet.model_validate(sheet)


def _check_recovery(before, after, minute):
    hours = range(before["next_hour"], minute + 1, 60)
    assert hours
    assert after["current"] == min(FULL_HP, before["current"] + HP_AN_HOUR * len(hours))
    assert after.get("next_hour") == (hours[-1] + 60 if after["current"] < FULL_HP else None)


def _value_at(document, path):
    for step in path:
        if isinstance(document, list):
            document = {part["id"]: part for part in document}
        document = document.get(step)
    return document


def _decoded(value):
    """SQLite keeps JSON as text."""
    return json.loads(value) if isinstance(value, str) else value
