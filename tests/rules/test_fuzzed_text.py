"""Whatever is typed or pasted is read soundly or refused, at any length."""

from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter, ValidationError

from rules.expressions import BadExpression, parse
from rules.fields import Prose
from rules.problems import Invalid
from rules.random_tables import RandomTable, read_table
from tests.rules.harness import SeededDice, invalid
from tests.rules.test_expressions import PIECES

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)

WORDS = [
    *["Rats", "fog", "é", "Roll", "To", "Weight", "d6", "2d6", "3-Jan", "```", "sep=", "or more"],
    *["0", "00", "1", "2", "3", "1-3", "4–6", "1.0", "1,000", "+", "-", "**", "#", "\\", "·"],
    *[" ", " ", " - ", ",", ";", "|", ":", ".", "(", ")", '"', '""'],
]
BREAKS = ["\n", "\n", "\n1", "\n2", "\n\n", "\t", "\t", "\r\n", "\xa0", "\ufeff", "\u0301"]


def made_of(pieces, most):
    return st.lists(st.sampled_from(pieces), min_size=1, max_size=most).map("".join)


pastes = made_of(WORDS + BREAKS, 20) | st.text(max_size=30)
dice = st.sampled_from(["", "", "", "d2", "d3", "d6", "2d2", "d4-1", "d66", "x"])
results = made_of(WORDS, 6).map(lambda text: " ".join(text.split())).filter(bool)
weighted = st.lists(st.tuples(results, st.integers(1, 4)), min_size=1, max_size=6)


@seeded
@given(pastes, dice)
def test_any_paste_is_refused_or_has_one_row_for_each_total_and_reads_back(pasted, dice):
    try:
        table = read_table(pasted, dice)
    except Invalid as refusal:
        fault = refusal.faults[0]
    else:
        least, most = parse(table.dice).bounds
        covered = [face for row in table.rows for face in range(row.low, row.high + 1)]
        assert covered == list(range(least, most + 1))
        assert read_table(table.as_text(), table.dice) == table
        return
    assert fault.attr in ("text", "dice")


@seeded
@given(weighted)
def test_any_table_reads_back_from_its_own_text(results):
    table = RandomTable.weighted(results)
    assert read_table(table.as_text(), table.dice) == table


@seeded
@given(made_of(PIECES, 8) | st.text(max_size=12))
def test_any_roll_is_refused_with_a_sentence_or_stays_within_its_bounds(typed):
    try:
        expression = parse(typed)
    except BadExpression as refusal:
        cause = str(refusal)
    else:
        least, most = expression.bounds
        assert least <= expression.roll(SeededDice(0)).total <= most
        assert parse(str(expression)).bounds == (least, most)
        return
    assert cause.endswith(".")


LONGEST = 100_000
RUNS = ["1", "1 ", "1-", "1,", "a;", "a\t", "a|", '"a', '""a,', "d6 ", "(a", "a \u0301"]


@pytest.mark.parametrize(("start", "run"), list(product(["1 ", '1\t"'], RUNS)))
def test_one_enormous_row_is_refused(start, run):
    with invalid("text"):
        read_table(start + run * (LONGEST // len(run)))


@pytest.mark.parametrize(
    ("line", "cause"),
    [("a\n", "1,000 rows"), ("1\t2,3;4|5\n", "1,000 rows"), ('1\t"a\n', "1,000 rows")],
)
def test_an_enormous_number_of_rows_is_refused(line, cause):
    with invalid("text", saying=cause):
        read_table(line * (LONGEST // len(line)))


@pytest.mark.parametrize("padding", [" ", "\t", "\n", "\t\n"])
def test_any_amount_of_padding_is_passed_over(padding):
    table = read_table("1-3\tRats" + padding * (LONGEST // len(padding)) + "\n4\tFog")
    assert table == RandomTable.weighted([("Rats", 3), ("Fog", 1)])


def test_a_pile_of_accents_is_refused_before_it_is_normalised():
    pile = "\u0301" * (LONGEST // 2) + "\u0316" * (LONGEST // 2)
    with invalid("text", saying="Line 2 has too many accents"):
        read_table(f"Rats\nFog{pile}")
    with pytest.raises(ValidationError, match="too many accents"):
        TypeAdapter(Prose).validate_python(pile[:20_000])


def test_a_thousand_rows_that_all_overlap_are_named_once():
    with invalid("text", saying="More than one row covers 1–1000."):
        read_table("1-1000 Rats\n" * 1000)
