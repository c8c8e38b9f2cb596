"""Hidden text, and the pictures and links inside it, never leave the server."""

import pytest

from tests.casefiles.cabinet import at, names

HIDINGS = ["||{}||", "||3: {}||", "%%{}%%", "||{}", "%%{}", "||1: outer ||4: {}|| ||", "`||{}||`"]


@pytest.mark.parametrize("hiding", HIDINGS)
def test_nowhere_that_a_player_can_look(cabinet, game, gm, player, hero, hiding):
    gm.act(hero, "clearance", level=2)
    picture, target = cabinet.picture(), cabinet.shared("Farm")
    secret = f"canary [[Farm]] [[Reyes]] {picture['markdown']}"
    file = cabinet.shared(body=f"Deep water. {hiding.format(secret)} The end.")
    cabinet.show(file=file["id"])
    lists = ("", "files/", "handouts/", "uploads/", "log/", "search/?q=water", "link-names/")
    sheet = f"characters/{hero['id']}/"
    paths = [at(file), at(file, "versions/1/"), sheet, *(cabinet.path + tail for tail in lists)]
    prefix = f"/as/{game.member_id(player)}"
    replies = [
        *(player.send("GET", path) for path in paths),
        *(player.browser.get(f"/{path}") for path in (*paths, at(file, "edit/"))),
        *(gm.browser.get(f"{prefix}/{path}") for path in paths),
    ]
    everything = "".join(reply.text for reply in replies)
    assert "Deep water." in everything
    assert "canary" not in everything
    assert picture["id"] not in everything
    assert cabinet.search(player, "canary") == cabinet.search(player, "water can") == []
    assert player.get(at(file))["links"] == player.get(at(target))["backlinks"] == []
    assert player.get(f"{sheet}mentions/")["results"] == []
    assert not cabinet.may_fetch(player, picture)
    assert cabinet.found(gm, "canary") == ["The Well"]


def test_a_comment_leaves_no_trace_in_a_reply(cabinet, gm, player):
    file = cabinet.shared(body="It is deep.\n\n- Rope\n- Lamp")
    before = player.get(at(file)), cabinet.search(player, "deep")
    gm.patch(at(file), body="%%a%%\n\nIt is %%very%% deep %%b%%.\n\n- Rope\n- %%Gun%%\n- Lamp")
    assert (player.get(at(file)), cabinet.search(player, "deep")) == before


@pytest.mark.parametrize(
    "link",
    [
        "[[Killer|the butler]]",
        "![[Killer|the butler]]",
        "![see [[Killer|the butler]]](https://a.example/b)",
    ],
)
def test_a_labelled_link_does_not_name_a_hidden_file(cabinet, player, link):
    cabinet.write("Killer")
    seen = player.send("GET", at(cabinet.shared(body=link))).text
    assert "the butler" in seen
    assert "Killer" not in seen
    assert cabinet.found(player, "killer") == []


def test_a_link_does_not_give_away_an_alias_or_a_heading(cabinet, player):
    cabinet.shared("Jeeves", "%%\n## His crimes\n%%", aliases=["Killer"])
    file = cabinet.shared(body="[[Killer|the butler]] and [[Jeeves#His crimes]]")
    seen = player.get(at(file))
    assert (seen["body"], names(seen["links"])) == (
        "[[Jeeves|the butler]] and [[Jeeves]]",
        ["Jeeves"],
    )
    assert cabinet.found(player, "killer") == cabinet.offered(player, "kil") == []


def test_a_player_is_not_told_who_else_reads(cabinet, player):
    file = cabinet.write(readers=["ana", "ben"])
    cabinet.show(file=file["id"])
    for path in (at(file), f"{cabinet.path}files/", f"{cabinet.path}handouts/"):
        assert "ben" not in player.send("GET", path).text
    assert player.refused("GET", at(file, "readers/")).status == 403
    assert "Who can read" not in player.browser.get(f"/{at(file)}").text
