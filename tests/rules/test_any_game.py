"""What every game must keep to."""

import json
from functools import reduce
from operator import getitem

import pytest
from jsonschema import Draft202012Validator
from pydantic import ValidationError

from rules.actions import Setting
from rules.inputs import Json
from rules.outcomes import Outcome, to_gm, to_owner
from rules.registry import GAMES
from tests.rules.cthulhu_lite.runs import Run as LiteRun
from tests.rules.harness import Played, as_declared, check_results
from tests.rules.runs import recorded
from tests.rules.scp_d12.runs import Run as ScpRun

RUN_OF = {"scp-d12": ScpRun, "cthulhu-lite": LiteRun}

pytestmark = pytest.mark.parametrize("key", GAMES)


@pytest.mark.parametrize("in_a_campaign", [True, False])
def test_every_starter_listing_survives_being_stored(key, in_a_campaign):
    game = GAMES[key]
    context = Setting(Played(game).scene(by_gm=True)) if in_a_campaign else None
    for listing in game.starter_library():
        stored, kind = listing.model_dump(mode="json"), game.kinds[listing.kind]
        assert kind.model_validate(stored, context=context) == listing
        assert Json(json.dumps(stored)).read(kind, context) == listing


def test_no_two_starter_listings_share_a_key(key):
    assert len(GAMES[key].first_library()) == len(GAMES[key].starter_library())


def test_a_refusal_changes_nothing(key):
    refusals = [step for step in recorded(RUN_OF[key]) if step.problem]
    assert {step.problem.status for step in refusals} == {400, 403, 409}
    for step in refusals:
        assert step.after.model_dump(mode="json") == step.stored_before, step
        assert step.foe.model_dump(mode="json") == step.foe_stored_before, step


def test_every_sheet_is_sound_and_survives_a_json_round_trip(key):
    for step in recorded(RUN_OF[key]):
        for sheet in (step.after, step.foe):
            assert sheet.is_sound(), step
            assert GAMES[key].sheet.model_validate_json(sheet.model_dump_json()) == sheet, step


def test_no_sheet_that_play_leads_to_would_be_refused_on_import(key):
    scene = Played(GAMES[key]).scene(by_gm=True)
    sheets = [sheet for step in recorded(RUN_OF[key]) for sheet in (step.after, step.foe)]
    assert sheets
    for sheet in sheets:
        GAMES[key].require_legal(sheet, scene)


def test_an_edit_form_sent_back_untouched_changes_nothing(key):
    hero = Played(GAMES[key])
    for step in recorded(RUN_OF[key]):
        if step.after.status == "draft" or (step.after.status == "active" and step.number % 10):
            continue
        # Settled first, because this hero's clock and house rules are not the run's.
        hero.sheet = step.after
        hero.change_house()
        before = hero.sheet
        hero.gm("edit", **hero.form("edit"))
        assert hero.sheet == before, step


def test_the_runs_take_every_action_that_can_be_taken_in_play(key):
    done = {step.action for step in recorded(RUN_OF[key]) if not step.problem}
    assert set(GAMES[key].actions) - done <= {"revise", "approve", "send_back", "reveal"}


def test_every_view_is_as_declared_for_the_gm_and_for_the_owner(key):
    for step in recorded(RUN_OF[key]):
        for view in (step.view, step.owners_view):
            assert as_declared(GAMES[key].view, view) == view, step


def test_every_body_that_is_accepted_fits_its_schema(key):
    schemas = {
        name: Draft202012Validator(action.model_json_schema())
        for name, action in GAMES[key].actions.items()
    }
    for step in recorded(RUN_OF[key]):
        if step.action in schemas and not step.problem:
            assert [e.message for e in schemas[step.action].iter_errors(step.body)] == [], step


@pytest.mark.parametrize(
    "lines",
    [
        [to_owner("Of the wrong type.", level="3")],
        [to_owner("One too many.", level=3), to_gm("", badge="red")],
        [to_owner("Kept from the owner."), to_gm("", level=3)],
    ],
    ids=lambda lines: lines[0].text,
)
def test_a_result_that_strays_from_its_declaration_fails_the_runs(key, lines):
    with pytest.raises(ValidationError):
        check_results(GAMES[key], "clearance", Outcome(Played(GAMES[key]).sheet, *lines))


def test_every_vital_is_a_number_in_the_stored_sheet(key):
    for step in recorded(RUN_OF[key]):
        for vital in GAMES[key].vitals:
            assert type(reduce(getitem, vital.path, step.stored_before)) is int, step


def test_drama_judges_any_result_as_any_reader_has_it(key):
    told = [step.told for step in recorded(RUN_OF[key]) if step.told]
    results = [r.result for each in told for r in (each.onlookers, each.owner, each.gm)]
    assert min(scores := [GAMES[key].drama(result) for result in results]) == 0
    assert max(scores) > 0
