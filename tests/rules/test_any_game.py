"""What every game must keep to."""

import json

import pytest

from rules.actions import Setting
from rules.inputs import Json
from rules.registry import GAMES
from tests.rules.cthulhu_lite.runs import Run as LiteRun
from tests.rules.harness import Played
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
