"""The odds, against icepool's own reckoning of the rules for a roll."""

import math
from fractions import Fraction

import icepool
import pytest

from rules.scp_d12.odds import odds
from tests.rules.scp_d12.agent import Agent, shooter

DICE = {"d12": icepool.d12, "2d6": 2 @ icepool.d6}
# Well past both ends of the range in which a bonus changes the chance.
BONUSES = range(-30, 37)

either_house = pytest.mark.parametrize("double_one_fails", [True, False])


def oracle(pool, bonus, double_one_fails):
    """The exact chance of success, and the mean XP of a roll."""
    fumble = 1 if pool == "d12" else 2 if double_one_fails else None

    def wins(shown):
        return shown == 12 or (shown != fumble and shown + bonus >= 12)

    xp = DICE[pool].map(lambda shown: max(0, shown + bonus - 12) if wins(shown) else 0)
    return DICE[pool].map(wins).probability(True), Fraction(xp.mean())


@either_house
@pytest.mark.parametrize("pool", DICE)
def test_the_chance_and_mean_xp_at_every_bonus(pool, double_one_fails):
    for bonus in BONUSES:
        expected = [*map(float, oracle(pool, bonus, double_one_fails))]
        assert [*odds(pool, bonus, double_one_fails)] == pytest.approx(expected), bonus


@either_house
@pytest.mark.parametrize("pool", DICE)
def test_real_rolls_of_every_face_add_up_to_those_odds(pool, double_one_fails):
    hero = shooter(6, tagged=True, house={"double_one_fails": double_one_fails})
    throws = [[face] for face in range(1, 13)]
    if pool == "2d6":
        throws = [[first, second] for first in range(1, 7) for second in range(1, 7)]
    for modifier in range(-12, 13):
        rolls = [hero.do("roll", skill="pistols", dice=dice, modifier=modifier) for dice in throws]
        means = (
            Fraction(sum(roll[key] for roll in rolls), len(rolls)) for key in ("success", "xp")
        )
        assert tuple(means) == oracle(pool, 6 + modifier, double_one_fails), modifier


@either_house
@pytest.mark.parametrize("value", range(-2, 13))
def test_the_sheet_shows_the_chances_the_likelier_dice_and_the_rolls_to_a_rank(
    value, double_one_fails
):
    hero = shooter(5, tagged=True, house={"double_one_fails": double_one_fails})
    hero.affect(supernatural=True, skills={"pistols": value - 5})
    chances = {pool: oracle(pool, value, double_one_fails)[0] for pool in DICE}
    likelier = "2d6" if chances["2d6"] >= chances["d12"] else "d12"
    pace = oracle(likelier, value, double_one_fails)[1]

    skill = hero.skill("pistols")
    assert skill["chances"] == pytest.approx({pool: float(p) for pool, p in chances.items()})
    assert skill["pool"] == likelier
    assert skill["rolls_away"] == (math.ceil(20 / pace) if pace else None)


@pytest.mark.parametrize("rank", range(1, 9))
def test_the_sheet_shows_the_chances_of_checks_and_owed_rolls(rank):
    hero = Agent(stats={"willpower": rank})
    hero.gm("damage", amount=hero.hp[0], lethal=True, sanity=99)
    twice, with_composure = (float(oracle("d12", bonus, True)[0]) for bonus in (2 * rank, rank + 4))
    assert hero.stat("willpower")["chance"] == pytest.approx(twice)
    assert hero.view["due_chances"] == pytest.approx(
        {"stay_conscious": twice, "breakdown": with_composure}
    )
