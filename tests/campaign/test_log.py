import re


def test_the_log_pages_without_gaps_or_repeats(game, player, hero):
    rolled = [player.act(hero, "roll", skill="sneak")["entry"]["id"] for _ in range(210)]
    assert [entry["id"] for entry in game.log(player)][-210:] == rolled
    after = player.get(f"{game.path}log/?after={rolled[-3]}")
    assert ([entry["id"] for entry in after["results"]], after["next"]) == (rolled[-2:], None)

    newest = player.browser.get(f"/{game.path}log/").text
    older = player.browser.get(f"/{game.path}log/" + re.search(r"\?before=\w+", newest)[0]).text
    assert re.findall(r'id="entry-(\w+)"', newest + older) == rolled[::-1][:200]


def test_users_text_stays_text(game, gm):
    character = game.character(name="<script>alert(1)</script>")
    gm.act(character, "add_effect", name='"><img src=x>')
    for path in (game.path, f"{game.path}log/", f"characters/{character['id']}/"):
        page = gm.browser.get(f"/{path}").text
        assert "&lt;script&gt;" in page
        assert "<script>alert" not in page
        assert "<img src=x" not in page
