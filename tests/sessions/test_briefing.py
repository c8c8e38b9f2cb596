import re
from datetime import UTC, datetime, timedelta

import pytest


def section(game, reader, name):
    page = reader.browser.get(f"/{game.path}").text
    return page.partition(f'id="{name}"')[2].partition("</section>")[0]


def test_the_next_session_is_the_soonest_that_is_still_to_come(game, gm, player):
    assert "None is planned" in section(game, player, "next")
    for title, days in (("Undated", None), ("Later", 9), ("Soon", 2), ("Missed", -2)):
        when = days and (datetime.now(UTC) + timedelta(days=days)).isoformat()
        gm.post(f"{game.path}sessions/", title=title, starts_at=when)
    assert "Soon" in section(game, player, "next")
    assert "Soon" in section(game, gm, "next")


def test_the_last_recap_is_the_last_that_one_may_read(game, gm, player):
    bodies = {"table": "## Heading\n\nWe ran. %%Zombies.%% ||Ghouls.||", "gm": "Unfinished."}
    for audience, body in bodies.items():
        game.start()
        game.end()
        recap = gm.get(f"sessions/{game.session['id']}/")["recap"]
        gm.patch(f"files/{recap}/", body=body, audience=audience)
    assert "Session 2" in section(game, gm, "last-recap")
    teaser = section(game, player, "last-recap")
    assert "We ran." in teaser
    assert section(game, player, "new") == ""
    assert not any(word in teaser for word in ("Heading", "Zombies", "Ghouls", "Unfinished"))


@pytest.mark.parametrize(
    ("body", "lines"),
    [
        ("We ran.\n\n- Reyes\n- Pike & *co*", ["We ran.", "Reyes", "Pike &amp; co"]),
        ("\n".join(f"- {each}" for each in "abcdefg"), [*"abcde", "f …"]),
        ("a" * 300, ["a" * 239 + "…"]),
    ],
    ids=["items", "many", "long"],
)
def test_the_teaser_gives_each_item_a_line_and_stays_short(game, gm, player, body, lines):
    game.start()
    game.end()
    recap = gm.get(f"sessions/{game.session['id']}/")["recap"]
    gm.patch(f"files/{recap}/", body=body, audience="table")
    assert re.findall("<small>(.*?)</small>", section(game, player, "last-recap")) == lines


def test_a_file_is_new_until_it_is_read_and_again_when_it_reads_differently(game, gm, player):
    gm.post(f"{game.path}files/", title="Plot")
    memo = gm.post(f"{game.path}files/", title="Memo", body="Hello.", audience="table")
    path = f"files/{memo['id']}/"
    assert "Memo" in section(game, player, "new")
    assert "Plot" not in section(game, player, "new")
    player.browser.get(f"/{path}")
    gm.patch(path, body="Hello. %%Zombies.%%")
    assert section(game, player, "new") == ""
    gm.patch(path, body="Hello. Zombies.")
    assert "Memo" in section(game, player, "new")
