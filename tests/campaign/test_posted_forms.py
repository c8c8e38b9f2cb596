import pytest
from django.http import QueryDict

from campaign.web.posted import Posted
from rules.problems import Invalid
from rules.scp_d12.creation import Build
from rules.scp_d12.house_rules import HouseRules
from rules.scp_d12.rolls import Check


def read(model, query):
    return Posted(QueryDict(query)).read(model)


@pytest.mark.parametrize("typed", ["3 4", "3,4", "3, 4", "3%2B4", "3 and 4", " 3;4 ", "3&dice=4"])
def test_dice_are_read_however_they_are_separated(typed):
    assert read(Check, f"stats=charm&dice={typed}").dice == [3, 4]


@pytest.mark.parametrize(("typed", "number"), [("%2B2", 2), ("−2", -2), (" 2 ", 2), ("", 0)])
def test_numbers_are_read_as_typed(typed, number):
    assert read(Check, f"stats=Charm&stats=&dice=&modifier={typed}").modifier == number


def test_unused_rows_and_menus_are_left_out():
    rows = "knowledge.1.field= &knowledge.1.rank=1&knowledge.2.field=Law&knowledge.2.rank=3"
    build = read(Build, f"{rows}&tags.social=&stats.charm=5&stats.agility=")
    assert build.model_dump(exclude_unset=True) == {
        "stats": {"charm": 5},
        "tags": {},
        "knowledge": [{"field": "Law", "rank": 3}],
    }


def test_a_cleared_checkbox_overrides_its_default():
    house = read(HouseRules, "double_one_fails=false&skill_cap=12")
    assert (house.double_one_fails, house.skill_cap) == (False, 12)


def test_words_in_a_number_box_are_named():
    with pytest.raises(Invalid, match="Modifier must be a whole number"):
        read(Check, "stats=charm&modifier=two")
