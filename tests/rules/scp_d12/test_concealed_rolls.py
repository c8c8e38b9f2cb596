import pytest

from tests.rules.harness import invalid
from tests.rules.scp_d12.agent import shooter

either_roll = pytest.mark.parametrize(
    ("action", "body"), [("roll", {"skill": "pistols"}), ("check", {"stats": ["charm"]})]
)


def rolled(action, body, face, secrecy):
    hero = shooter(7)
    hero.dice.will_show(face)
    act = hero.gm if secrecy == "secret" else hero.do
    return hero, act(action, **body, secrecy=secrecy)


@either_roll
def test_a_private_roll_counts_at_once_and_is_kept_from_the_table(action, body):
    (hero, told), (twin, openly) = (rolled(action, body, 9, way) for way in ("private", "open"))
    assert (told.table.text, told.table.result, told.withheld) == ("", {}, None)
    assert (vars(told.owner), hero.sheet) == (vars(openly.owner), twin.sheet)


@either_roll
@pytest.mark.parametrize("secrecy", ["blind", "secret"])
def test_neither_the_log_nor_the_sheet_gives_a_withheld_roll_away(action, body, secrecy):
    (winner, won), (loser, lost) = (rolled(action, body, face, secrecy) for face in (12, 1))
    assert (won.gm.result["success"], lost.gm.result["success"]) == (True, False)
    assert (vars(won.owner), won.flags) == (vars(lost.owner), lost.flags)
    assert winner.sheet == loser.sheet == shooter(7).sheet
    assert bool(won.owner.text) == (secrecy == "blind")


@either_roll
@pytest.mark.parametrize("secrecy", ["blind", "secret"])
def test_once_revealed_it_is_as_if_rolled_openly(action, body, secrecy):
    (hero, told), (twin, openly) = (rolled(action, body, 9, way) for way in (secrecy, "open"))
    revealed = hero.reveal(told)
    assert (vars(revealed.table), vars(revealed.owner)) == (vars(openly.table), vars(openly.owner))
    assert hero.sheet == twin.sheet


def test_revealing_a_loaded_roll_does_not_reveal_the_load():
    hero = shooter(7)
    hero.affect("Infection", secret={"note": "It spreads", "all": -2})
    hero.dice.will_show(9)
    revealed = hero.reveal(hero.do("roll", skill="pistols", secrecy="blind"))
    assert (revealed["dice"], revealed.gm.result["true_dice"]) == ([7], [9])
    assert "Infection" not in str(vars(revealed.owner))


@either_roll
def test_only_a_gm_can_type_blind_dice(action, body):
    with invalid("dice"):
        shooter(7).do(action, **body, dice=[9], secrecy="blind")
    assert shooter(7).gm(action, **body, dice=[9], secrecy="blind").gm.result["dice"] == [9]
