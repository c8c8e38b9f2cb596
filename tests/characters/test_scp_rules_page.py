import re

import pytest

from tests.support.api import Game

ROW = re.compile(r'<th scope="row">(\d+) to (\d+)</th>((?:<td>[\d,]+</td>)+)')


def price_tables(gm, **house_rules):
    """Each table's columns, in the page's order: restoring, stats and skills."""
    page = gm.browser.get(f"/{Game(gm, house_rules=house_rules).path}rules/").text
    for rows in filter(None, map(ROW.findall, page.split("<table"))):
        assert [(int(a), int(b)) for a, b, _ in rows] == [(n + 1, n + 2) for n in range(len(rows))]
        cells = (re.findall(r"[\d,]+", row) for _, _, row in rows)
        yield [" ".join(column) for column in zip(*cells, strict=True)]


@pytest.mark.parametrize(
    ("stat_prices", "restoring", "stats"),
    [
        ("doubling", "2 3 6 12 24 48 96", "3 6 12 24 48 96 192"),
        ("powers_of_three", "2 5 14 41 122 365 1,094", "3 9 27 81 243 729 2,187"),
    ],
)
def test_the_prices_of_stats_follow_the_house_rule(gm, stat_prices, restoring, stats):
    assert list(price_tables(gm, stat_prices=stat_prices))[:2] == [[restoring], [stats]]


@pytest.mark.parametrize(
    ("cap", "full", "ordinary"), [(10, "", ""), (12, " 1,024 2,048", " 1,012 2,036")]
)
def test_the_prices_of_skills_go_as_far_as_the_cap(gm, cap, full, ordinary):
    assert list(price_tables(gm, skill_cap=cap))[2] == [
        "2 4 8 16 32 64 128 256 512" + full,
        "1 2 3 4 20 52 116 244 500" + ordinary,
    ]
