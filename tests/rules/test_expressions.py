import random
import time

import pytest

from rules.expressions import BadExpression, parse
from tests.rules.harness import ScriptedDice, SeededDice

PIECES = [
    *["d", "D", "d6", "2d6", "4d6", "d%", "kh", "kl", "kh3", "k", "0", "1", "2", "12", "1000"],
    *["+", "+", "-", "−", "*", "x", "×", "(", ")", " ", " ", "#", "/", "!", ".", "%", "door"],
    *["\n", "\0", "٣", "²", "İ", "\N{KELVIN SIGN}", "🎲"],
]


def rolled(typed, *faces):
    dice = ScriptedDice()
    dice.will_show(*faces)
    return parse(typed).roll(dice)


@pytest.mark.parametrize(
    ("spellings", "bounds", "faces", "total"),
    [
        (["d20", "1D20", "1 d 20"], (1, 20), [17], 17),
        (["2d6+3", "2d6 + 3"], (5, 15), [2, 5], 10),
        (["2d6−1", "2d6-1"], (1, 11), [2, 5], 6),
        (["d12+-2"], (-1, 10), [9], 7),
        (["2d6x2", "2d6×2", "2d6*2", "2d6 X 2"], (4, 24), [2, 5], 14),
        (["2d6 x -2", "2d6*-2"], (-24, -4), [2, 5], -14),
        (["(1d4+1)*2"], (4, 10), [3], 8),
        (["1d4+1*2"], (3, 6), [3], 5),
        (["1d8+1d6"], (2, 14), [8, 3], 11),
        (["1d6-1d6"], (-5, 5), [2, 6], -4),
        (["10-1d4-1"], (5, 8), [3], 6),
        (["d%", "d100"], (1, 100), [100], 100),
        (["4d6kh3"], (3, 18), [3, 1, 6, 3], 12),
        (["4d6kh3x2", "4d6kh3*2"], (6, 36), [3, 1, 6, 3], 24),
        (["2d20kl1", "2d20kl"], (1, 20), [15, 4], 4),
        (["2d20kh", "2D20KH1"], (1, 20), [4, 15], 15),
    ],
    ids=str,
)
def test_dice_as_people_type_them(spellings, bounds, faces, total):
    for typed in spellings:
        expression, roll = parse(typed), rolled(typed, *faces)
        assert (expression.bounds, expression.label) == (bounds, ""), typed
        assert (roll.faces, roll.total) == (faces, total), typed
    assert len({str(parse(typed)) for typed in spellings}) == 1


def test_a_dropped_face_is_still_shown():
    assert rolled("4d6kh3+1", 3, 1, 6, 3).shown == "[3, (1), 6, 3] + 1"


@pytest.mark.parametrize(
    ("typed", "echo", "label"),
    [
        ("1d20+2 kick the door", "1d20 + 2", "kick the door"),
        ("1d20 # to hit", "1d20", "to hit"),
        ("1d20 # 2d6!", "1d20", "2d6!"),
        *(
            (f"2d20 {label}", "2d20", label)
            for label in ("khopesh", "klaxon", "dodge", "xenomorph", "x-ray", "D-9341 runs")
        ),
    ],
)
def test_a_labels_first_letters_are_never_an_operator(typed, echo, label):
    expression = parse(typed)
    assert (str(expression), expression.label) == (echo, label)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("3d6 1d4", "before “1d4”"),
        ("3d6 d4", "before “d4”"),
        ("0/1d6", "two rolls"),
        ("1d6!", "explode"),
        ("1d0", "sides, not 0"),
        ("2d", "how many sides"),
        ("2 d", "how many sides"),
        ("2d6 x", "“x”"),
        ("0d6", "no dice"),
        ("2d6kh3", "cannot keep 3 of 2"),
        ("2d6kh0", "cannot keep 0"),
        ("4d6 dl1", "dl1"),
        ("1d6 plus 2", "plus 2"),
        ("1d6+", "ends too soon"),
        ("(1d6", "ends too soon"),
        ("", "ends too soon"),
    ],
)
def test_a_refusal_names_its_cause(typed, cause):
    with pytest.raises(BadExpression, match=cause):
        parse(typed)


@pytest.mark.parametrize(
    ("most", "too_much", "cause"),
    [
        ("d6 # ".ljust(200, "a"), "d6 # ".ljust(201, "a"), "200 characters"),
        ("100d6", "101d6", "100 dice"),
        ("50d6+50d4kh", "50d6+51d4kh", "100 dice"),
        ("d1000", "d1001", "1,000 sides"),
        ("d1000*d1000*d1000", "d1000*d1000*d1000*2", "more than"),
    ],
    ids=lambda text: text[:20],
)
def test_the_limits(most, too_much, cause):
    assert parse(most).groups
    with pytest.raises(BadExpression, match=cause):
        parse(too_much)


def test_deep_nesting_is_answered_at_once():
    parse("1")  # The parser is built on first use.
    began = time.process_time()
    assert rolled("(" * 99 + "d6" + ")" * 99, 4).total == 4
    assert rolled("-(" * 66 + "d6" + ")" * 66, 4).total == 4
    assert rolled("-" * 197 + "d6", 4).total == -4
    for typed in ("(" * 200, "(" * 100_000, "9" * 200, "9" * 99 + "d" + "9" * 99):
        with pytest.raises(BadExpression):
            parse(typed)
    assert time.process_time() - began < 1


def well_formed(pick, depth=3):
    if not depth or pick.random() < 0.3:
        return pick.choice(["7", "0", "d4", "3D6", "d%", "3d8kl2", "2d20kh1"])
    left, right = (well_formed(pick, depth - 1) for _ in range(2))
    return pick.choice(["{}", "({})", "(-{})"]).format(left + pick.choice("+-−*×") + right)


def test_anything_typed_is_refused_or_rolls_within_its_bounds_and_echoes_to_itself():
    pick, dice, understood = random.Random(1), SeededDice(1), 0
    noise = ["".join(pick.choices(PIECES, k=pick.randint(1, 7))) for _ in range(8000)]
    for typed in noise + [well_formed(pick) for _ in range(500)]:
        try:
            expression = parse(typed)
        except BadExpression:
            continue
        understood += 1
        (least, most), again = expression.bounds, parse(str(expression))
        assert least <= expression.roll(dice).total <= most, typed
        assert (str(again), again.bounds) == (str(expression), (least, most)), typed
    assert understood > 800
