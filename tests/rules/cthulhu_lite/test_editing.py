import pytest

from tests.rules.cthulhu_lite.investigator import Investigator, lost
from tests.rules.harness import forbidden, refused


def test_an_edit_changes_only_what_is_given_and_tells_the_owner():
    hero = Investigator(stats={"strength": 15}, profession="Doctor", trained=["will"])
    told = hero.gm("edit", wounds=3, stats={"wisdom": 12})
    view = hero.view
    assert (hero.wounds, hero.sanity) == ((3, 10), (100, 120))
    assert (view["stats"]["strength"]["value"], view["trained"]) == (15, ["will"])
    assert view["profession"] == "Doctor"
    assert "wisdom 12 (was 10)" in told.owner.text
    assert told.table.text == ""


def test_only_a_gm_edits():
    with forbidden():
        Investigator().do("edit", wounds=0)


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"wounds": 10}, "cap_reached"),
        ({"stats": {"constitution": 4}}, "cap_reached"),
        ({"sanity": 101}, "cap_reached"),
        ({"trained": ["will", "listen", "melee"]}, "too_many_skills"),
        ({"stats": {"intelligence": 7}}, "too_many_skills"),
    ],
)
def test_an_edit_stays_within_the_limits_and_never_kills(body, code):
    hero = Investigator(trained=["will", "listen"])
    hero.do("damage", amount=4)
    with refused(code):
        hero.gm("edit", **body)


def test_lowering_wisdom_in_the_form_cuts_sanity():
    hero = Investigator()
    hero.gm("edit", **hero.form("edit") | {"stats": {"wisdom": 6}})
    assert hero.sanity == (60, 60)


def test_giving_the_lost_sanity_does_not_bring_them_back():
    hero = lost()
    hero.gm("edit", sanity=20)
    assert (hero.status, hero.sanity) == ("lost", (20, 100))
