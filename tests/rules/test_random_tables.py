"""A table gives the same rows however it was pasted, or a message that names the cause."""

import pytest

from rules.random_tables import RandomTable, read_table
from tests.rules.harness import ScriptedDice, invalid

OMENS = [(1, 3, "Rats, dozens of them"), (4, 4, "A café sign"), (5, 6, "Fog")]


def rows(table):
    return [(row.low, row.high, row.text) for row in table.rows]


def texts(pasted, dice=""):
    return [row.text for row in read_table(pasted, dice).rows]


def omens(first, second, third, between=" "):
    spans = zip((first, second, third), OMENS, strict=True)
    return "\n".join(f"{span}{between}{text}" for span, (_, _, text) in spans)


BOOK, SHEET = omens("1-3", "4", "5-6"), omens("1-3", "4", "5-6", "\t")
CSV = '1-3,"Rats, dozens of them"\n4,A café sign\n5-6,Fog'
THE_SAME = {
    "book": BOOK,
    "spreadsheet": SHEET,
    "csv": CSV,
    "padded": omens("01–03", "04", "05–06", "\t"),
    "dots": omens("1-3.", "4.", "5-6."),
    "brackets": omens("(1-3)", "(4)", "(5-6)"),
    "square brackets": omens("[1-3]", "[4]", "[5-6]"),
    "bold": omens("**1-3**", "**4**", "**5-6**"),
    "hashes": omens("#1-3", "#4", "#5-6"),
    "percentages": omens("1-3%", "4%", "5-6%"),
    "hyphens": omens("1-3", "4", "5-6", "-"),
    "run together": omens("1-3", "4", "5-6", ""),
    "a book's repeated header": "d6 Omen\n" + BOOK.replace("\n5", "\nd6 Omen\n5"),
    "an index first": omens("1\t1-3", "2\t4", "3\t5-6", "\t"),
    "an index first, with commas": omens("0,1-3", "1,4", "2,5-6", ","),
    "an index under no heading": ";d6;Omen\n" + omens("0;1-3", "1;4", "2;5-6", ";"),
    "colons": omens("1-3", "4", "5-6", ": "),
    "dashes": omens("1 - 3", "4", "5 - 6", " - "),
    "words": omens("1 to 3", "4", "5 to 6"),
    "bullets": omens("- 1-3", "- 4", "- 5-6", ": "),
    "semicolons": omens("1-3", "4", "5-6", ";"),
    "pipes": omens("1-3", "4", "5-6", " | "),
    "unquoted commas": omens("1-3", "4", "5-6", ","),
    "unquoted commas under a header": "Roll,Result\n" + omens("1-3", "4", "5-6", ","),
    "hard spaces": omens("1-3", "4", "5-6", "\xa0"),
    "numbers on their own lines": omens("1-3", "4", "5-6", "\n"),
    "open ends": "d6 Omen\n" + omens("3 or less", "4", "5+"),
    "windows": "\ufeff" + SHEET.replace("\n", "\r\n") + "\r\n",
    "combining accent": BOOK.replace("é", "e\u0301"),
    "empty rows": "\n\n" + SHEET.replace("\n", "\n\t\n") + "\n\n",
    "empty csv rows": CSV.replace("\n", "\n,\n"),
    "empty first column": "\t" + SHEET.replace("\n", "\n\t"),
    "titles": "Omens\nFrom the d20 book, page 12\n\nd6\tResult\n" + SHEET,
    "title with a number": "100 omens\nd6 Result\n" + BOOK,
    "csv titles": "sep=,\nOmens,\n,\nRoll,Result\n" + CSV,
    "repeated header": "Roll\tResult\n" + SHEET.replace("\n5", "\nRoll\tResult\n5"),
    "all quoted": '"1-3";"Rats, dozens of them"\n"4";"A café sign"\n"5-6";"Fog"',
    "wrapped": BOOK.replace("dozens ", "dozens\n"),
    "wrapped under its column": SHEET.replace("dozens ", "dozens\n\t"),
    "wrapped in a cell": CSV.replace("dozens ", "dozens\n"),
    "one row retyped with a space": SHEET.replace("4\t", "4 "),
    "out of order": "4 A café sign\n5-6 Fog\n1-3 Rats, dozens of them",
    "fenced": f"```text\n{BOOK}\n```",
    "markdown": "| d6 | Omen |\n|:-|---|\n| 1-3 | Rats, dozens of them |\n| 4 | A café sign |\n"
    "| 5-6 | Fog |",
    "rolls last": "Rats, dozens of them\t1-3\nA café sign\t4\nFog\t5-6",
    "from and to": "From\tTo\tOmen\n" + omens("1\t3", "4\t4", "5\t6", "\t"),
    "from and to, unnamed": omens("1;3", "4;", "5;6", ";"),
    "from and to, as decimals": "Min;Max;Omen\n" + omens("1.0;3.0", "4.0;4.0", "5.0;6.0", ";"),
}


@pytest.mark.parametrize("pasted", THE_SAME.values(), ids=THE_SAME)
def test_however_it_is_pasted_it_is_the_same_table(pasted):
    table = read_table(pasted)
    assert (table.dice, rows(table)) == ("1d6", OMENS)


@pytest.mark.parametrize("mark", "\t,;")
@pytest.mark.parametrize("heading", ["", "Index", "Unnamed: 0"])
def test_an_index_from_zero_is_not_taken_for_the_rolls(heading, mark):
    table = read_table(f"{heading},No.,Omen\n0,1,Rats\n1,2,Bats\n2,3,Fog".replace(",", mark))
    assert (table.dice, rows(table)) == ("1d3", [(1, 1, "Rats"), (2, 2, "Bats"), (3, 3, "Fog")])


def test_a_count_beside_rolls_from_zero_stays_in_the_text():
    table = read_table("No.\tHow many\tFoe\n0\t1\tRat\n1\t2\tBats")
    assert rows(table) == [(0, 0, "How many: 1 · Foe: Rat"), (1, 1, "How many: 2 · Foe: Bats")]


@pytest.mark.parametrize(
    ("pasted", "expected"),
    [
        ("Rats, 2 of them\n3 ghouls\nFog", ["Rats, 2 of them", "3 ghouls", "Fog"]),
        ("Fog\n1-3 ghouls\nRain", ["Fog", "1-3 ghouls", "Rain"]),
        ("HP\tFoe\td2\n5\tRat\t1\n9\tBat\t2", ["HP: 5 · Foe: Rat", "HP: 9 · Foe: Bat"]),
        ("d2\tResult\n1\t10\n2\t20", ["10", "20"]),
        ("Rats (1d4)\nFog", ["Rats (1d4)", "Fog"]),
        ("1 Rats, 1-4\n2 Bats, 2-5", ["Rats, 1-4", "Bats, 2-5"]),
        ("Name\tEffect\nRats\tBite\nFog\tLost", ["Rats · Bite", "Fog · Lost"]),
        ("1\tA,Weight\n2\tB,3", ["A,Weight", "B,3"]),
        ("1d6 rats\n2d4 bats", ["1d6 rats", "2d4 bats"]),
        ("1,000 gold\n2,000 gold", ["1,000 gold", "2,000 gold"]),
        ("Rats\n\nBats\n\nFog", ["Rats", "Bats", "Fog"]),
        ("Omens:\nRats\nBats", ["Rats", "Bats"]),
        ("Omens\n\nd2 Result\nRats\nBats", ["Rats", "Bats"]),
        ("Omens\n• Rats\n• Bats", ["Rats", "Bats"]),
        ("- 1 rat\n- 2 bats", ["1 rat", "2 bats"]),
        ('"Rats,\nand bats"\n"A ""thing"""', ["Rats, and bats", 'A "thing"']),
        ('1\t"Run," she says\n2\t"Why\n3\tnot"', ['"Run," she says', '"Why', 'not"']),
        ("1 -2 to all rolls\n2 -3 HP", ["-2 to all rolls", "-3 HP"]),
        ("1 - Fog\n2 - 8 rats", ["Fog", "8 rats"]),
        ("1\t10\tgold\n2\t20\tsilver", ["10 · gold", "20 · silver"]),
        ("1 Tremor\nHands shake.\n2 Small\nObeys.", ["Tremor Hands shake.", "Small Obeys."]),
        (
            "2-6 A long\nrow that\nwraps\n7-12 And\nanother",
            ["A long row that wraps", "And another"],
        ),
    ],
)
def test_what_is_text_stays_text(pasted, expected):
    assert texts(pasted) == expected


@pytest.mark.parametrize(
    "pasted",
    [
        "d2\tOmen\tSanity\tNote\n1\tBrine\t0\n2\tFog\t\tCold, wet",
        "Omens\n\nNo.\tOmen\tSanity:\tNote\n1\tBrine\t0\t\n2\tFog\t\tCold, wet",
        "Roll,Omen,Sanity,Note\n1,Brine,0,\n2,Fog,,Cold, wet",
        "#;Roll;Omen;Sanity;Note\n1;1;Brine;0\n2;2;Fog;;Cold, wet",
        "From\tTo\tOmen\tSanity\tNote\n1\t1\tBrine\t0\n2\t2\tFog\t\tCold, wet",
        "|d2|Omen|**Sanity**|Note|\n|-|-|-|-|\n|1|Brine|0| |\n|2|Fog| |Cold, wet|",
    ],
)
def test_later_columns_keep_their_headings(pasted):
    table = read_table(pasted)
    assert [row.text for row in table.rows] == ["Brine · Sanity: 0", "Fog · Note: Cold, wet"]
    assert read_table(table.as_text()) == table


def test_a_title_is_not_taken_for_headings():
    assert texts("Omens\n1\tBrine\t0\n2\tFog\t1") == ["Brine · 0", "Fog · 1"]


D66 = "\n".join(f"{tens}1-{tens}6 Omen" for tens in range(1, 7))


@pytest.mark.parametrize(
    ("pasted", "dice"),
    [
        ("Rats\nBats\nFog", "1d3"),
        ("01–50\tRats\n51–00\tBats", "1d100"),
        ("00-49 Rats\n50-99 Bats", "1d100 - 1"),
        ("1-9 Rats\n0 Bats", "1d10"),
        ("2-6 Rats\n7-12 Bats", "2d6"),
        ("3-10 Rats\n11-18 Bats", "3d6"),
        ("2d6+1\tOmen\n3-7\tRats\n8+\tBats", "2d6 + 1"),
        (D66, "1d6 * 10 + 1d6"),
    ],
)
def test_the_dice_follow_from_the_heading_or_the_numbers(pasted, dice):
    assert read_table(pasted).dice == dice


def test_plain_lines_take_the_totals_of_the_dice_given():
    assert rows(read_table("A\nB\nC", "2d2")) == [(2, 2, "A"), (3, 3, "B"), (4, 4, "C")]
    assert [row.low for row in read_table("Omen\n" * 36, "d66").rows][5:8] == [16, 21, 22]


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        (" \n", "at least one row"),
        ("Roll,Result", "at least one row"),
        ("1-2 Rats\n6 Bats\n8 Fog", "No row covers 3–5 and 7."),
        ("1-4 Rats\n3-6 Bats", "More than one row covers 3–4."),
        ("1-3 Rats\n3 Bats\n6 Fog", "No row covers 4–5. More than one row covers 3."),
        ("05-50 Rats\n51-00 Bats", "No row covers 1–4."),
        ("d20 Omen\n1-18 Rats", "No row covers 19–20."),
        ("d4 Omen\n1-6 Rats", "1d4 never gives 5–6."),
        ("d6 Omen\nRats\nBats", "That is 2 rows for 1d6."),
        (D66 + "\n18 Never", "never gives 18."),
        ("From,To,Omen\n1,2,Rats\n5,6,Bats", "No row covers 3–4."),
        ("1-3 Rats\n6-4 Bats", "6–4 runs backwards"),
        ("Roll,Omen\n1-3,\n4-6,", "Row 1–3 has no text"),
        ("1-3 Rats\n4-6", "Row 4–6 has no text"),
        ("1-5 Rats\n6+ Bats", "open-ended, so give the dice"),
        ("3-Jan\tRats\n4\tBats\n5\tFog", "Line 1: “3-Jan” looks like a range"),
        ("1\tRats\n2\tBats\n2027-03-06\tFog", "Line 3: “2027-03-06” looks like a range"),
        ("Roll,Omen\n1,Rats\n2,Bats\n#REF!,Fog", "Line 4 has “#REF!” in place of a number"),
        ("Roll,Omen\n1,Rats\n2,Bats\n,Fog", "Line 4 lacks a number"),
        ("Omen\tWeight\nRats\t1\nBats\t2", "Weights are not read"),
        (BOOK + "\n\nSee page 12", "Line 5, “See page 12”, has no number"),
        ("3 omens\n1 Rats\n2 Bats", "Line 1, “3 omens”, may be a title"),
        ("Omens\n\nRats\nBats", "Line 1, “Omens”, may be a title"),
        ("1 ghoul\n2 rats\nFog", "Line 3, “Fog”, has no number"),
        ("Fog\n1 ghoul\n2 rats", "Line 1, “Fog”, has no number"),
        ("Roll 1d2 here\nRats\nFog", "Line 1, “Roll 1d2 here”, may be a title"),
        ("1-5 Rats\n>5 Fog", "Line 2, “>5 Fog”, needs its range written out"),
        ("1/2 Rats\n3/4 Fog", "should be a range like 1-3"),
        ("Rats 1-3\nFog 4-6", "should be a range like 1-3"),
        ("3 ghouls\n7 rats", "start each line with a dash"),
        ("1\tRats\t3\tFog\n2\tBats\t4\tRain", "Line 1 seems to hold row 3"),
        ("1-3 Rats 4-6 Bats", "Line 1 seems to hold row 4"),
        ("1 Rats\n2 Bats\0", "Line 2 holds a control character"),
    ],
)
def test_what_is_wrong_or_unclear_is_named(pasted, cause):
    with invalid(saying=cause):
        read_table(pasted)


def test_giving_the_dice_settles_what_was_unclear():
    assert texts("1 See 3 rats\n2 See 4 bats", "d2") == ["See 3 rats", "See 4 bats"]
    assert texts("1 a sign from\nArkham\n2 fog", "d2") == ["a sign from Arkham", "fog"]


@pytest.mark.parametrize("dice", ["d", "7", "1d6-9", "2d1000", "d1+" * 60 + "1"])
def test_bad_dice_are_the_fault_of_that_field(dice):
    with invalid("dice"):
        read_table(BOOK, dice)


@pytest.mark.parametrize(
    ("most", "too_much", "cause"),
    [
        ("Omen\n" * 1000, "Omen\n" * 1001, "1,000 rows"),
        ("1-1000 Omen", "1-1001 Omen", "up to 1,000"),
        ("a" * 2000, "a" * 2001, "2,000 characters"),
    ],
    ids=["rows", "numbers", "text"],
)
def test_the_limits(most, too_much, cause):
    assert read_table(most).rows
    with invalid("text", saying=cause):
        read_table(too_much)


@pytest.mark.parametrize(("face", "text"), [(1, "Rats"), (3, "Rats"), (4, "Fog")])
def test_a_weighted_table_gives_each_row_that_many_faces(face, text):
    table, dice = RandomTable.weighted([("Rats", 3), ("Fog", 1)]), ScriptedDice()
    dice.will_show(face)
    rolled, row = table.roll(dice)
    assert (table.dice, rolled.total, row.text) == ("1d4", face, text)
    assert table.as_text() == "1–3\tRats\n4\tFog"
