import copy

import pytest

from rules.changes import changes_between, overdrawn, replay, reverse
from rules.scp_d12.sheet import ScpSheet
from tests.rules.cthulhu_lite.runs import Run as LiteRun
from tests.rules.runs import recorded
from tests.rules.scp_d12.runs import Run as ScpRun


def undone(document, before, after, sheet=ScpSheet):
    """`document`, with the step from `before` to `after` taken back."""
    document = copy.deepcopy(document)
    for change in reversed([*changes_between("hero", before, after)]):
        replay(document, reverse(change), sheet)
    return document


def essence(document, sheet):
    """As a sheet reads it, without its fleeting fields or the order of its parts."""
    read = sheet.model_validate(document).model_dump(mode="json", exclude=set(sheet.fleeting))
    for name, value in read.items():
        if isinstance(value, list) and all(isinstance(each, dict) for each in value):
            read[name] = sorted(value, key=lambda each: each["id"])
    return read


@pytest.mark.parametrize("run", [ScpRun, LiteRun], ids=["scp-d12", "cthulhu-lite"])
def test_every_step_of_play_can_be_taken_back(run):
    for step in recorded(run):
        for before, sheet in ((step.stored_before, step.after), (step.foe_stored_before, step.foe)):
            after, kind = sheet.model_dump(mode="json"), type(sheet)
            if after != before:
                back = undone(after, before, after, kind)
                assert essence(back, kind) == essence(before, kind), step


def test_only_the_values_that_differ_are_listed():
    before = {"hp": {"current": 5, "max": 9}, "lost": {}, "due": ["trauma"]}
    after = {"hp": {"current": 0, "max": 9}, "lost": {"charm": 1}, "due": ["trauma"]}
    assert [*changes_between("hero", before, after)] == [
        {"subject": "hero", "path": ["hp", "current"], "before": 5, "after": 0},
        {"subject": "hero", "path": ["lost", "charm"], "before": None, "after": 1},
    ]


def test_parts_are_matched_by_id_and_not_by_place():
    rope, lamp = {"id": "r", "quantity": 1}, {"id": "l", "quantity": 1}
    [change] = changes_between("", {"gear": [rope, lamp]}, {"gear": [lamp, rope | {"quantity": 2}]})
    assert change["path"] == ["gear", "r", "quantity"]


def test_taking_back_one_part_leaves_those_added_since():
    rope, lamp = {"id": "r"}, {"id": "l"}
    assert undone({"gear": [rope, lamp]}, {"gear": []}, {"gear": [rope]}) == {"gear": [lamp]}


@pytest.mark.parametrize(
    ("now", "left", "short"), [(9, {"charm": 6}, []), (3, {}, []), (1, {"charm": -2}, ["charm"])]
)
def test_xp_is_taken_back_by_its_amount_even_if_that_overdraws(now, left, short):
    document = undone({"xp": {"charm": now}}, {"xp": {"charm": 2}}, {"xp": {"charm": 5}})
    assert document == {"xp": left}
    assert overdrawn(document, ScpSheet) == [["xp", key] for key in short]


@pytest.mark.parametrize(("now", "left"), [({"charm": 3}, {"charm": 2}), ({}, {})])
def test_a_mark_is_taken_back_only_as_far_as_there_is_one(now, left):
    assert undone({"used": now}, {"used": {}}, {"used": {"charm": 1}}) == {"used": left}


def test_an_open_choice_closes_and_is_not_put_back():
    before, after = {"open_split": {"chosen": {"charm": 1}}}, {"open_split": None}
    assert undone(after, before, after) == {"open_split": None}
