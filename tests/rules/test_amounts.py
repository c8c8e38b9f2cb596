import json

import pytest

from rules.amounts import Amount, AmountOrNone, draw
from rules.inputs import Given, Input, Json
from tests.rules.harness import ScriptedDice, invalid


class Body(Input):
    harm: Amount = 1
    healing: AmountOrNone = 0


def read(**body):
    return Json(json.dumps(body)).read(Body)


@pytest.mark.parametrize(
    ("given", "kept"),
    [(1, 1), (10_000, 10_000), ("5", 5), ("2+3", 5), (" 2D6+1 ", "2d6 + 1"), ("d4-3", "1d4 - 3")],
)
def test_a_number_is_kept_as_one_and_dice_as_they_were_understood(given, kept):
    body = read(harm=given)
    assert body.harm == kept
    assert Body.model_validate_json(body.model_dump_json()) == body


@pytest.mark.parametrize(
    "given",
    [0, -1, 10_001, 1.5, True, None, [1], "", "0", "-3", "1d4-4", "11d1000", "2d", "1d6\0"],
    ids=ascii,
)
def test_what_is_no_amount_or_out_of_range_is_invalid(given):
    with invalid("harm"):
        read(harm=given)


def test_a_label_is_not_dropped_silently():
    with invalid("harm", saying="fire"):
        read(harm="2d6 fire")


def test_dice_too_long_to_be_read_again_once_written_out_are_invalid():
    with invalid("harm", saying="200 characters"):
        read(harm="+".join(["d4"] * 60))


def test_an_optional_amount_may_be_nothing_but_not_less():
    assert read(healing=0).healing == Given({"healing": ""}).read(Body).healing == 0
    with invalid("healing"):
        read(healing=-1)


def test_a_number_is_drawn_without_dice():
    assert draw(7, ScriptedDice()) == (7, "")


@pytest.mark.parametrize(("faces", "number"), [((6, 4), 5), ((1, 2), 0)])
def test_drawn_dice_show_their_faces_and_never_come_to_less_than_nothing(faces, number):
    dice = ScriptedDice()
    dice.will_show(*faces)
    drawn = draw("2d6 - 5", dice)
    assert drawn.number == number
    assert str([*faces]) in drawn.aside
